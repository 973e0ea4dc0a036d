//! The parts of the OpenAPI document that all routes share.

use utoipa::{
    OpenApi,
    openapi::{
        self, ContentBuilder, KnownFormat, ObjectBuilder, Ref, Required, ResponseBuilder,
        SchemaFormat, Type,
        path::{Operation, Parameter, ParameterBuilder, ParameterIn},
        security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme},
    },
};

use super::extract::{CARD_KEY, SESSION_COOKIE};
use crate::http::Problem;

#[derive(OpenApi)]
#[openapi(
    info(title = "Lealtad", license(name = "MIT", identifier = "MIT")),
    servers((url = "/api/v1")),
    security(("bearer" = []), ("cookie" = [])),
    components(schemas(Problem))
)]
struct Base;

pub fn base() -> openapi::OpenApi {
    let mut api = Base::openapi();
    let components = api.components.get_or_insert_default();
    components
        .add_security_scheme("bearer", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let cookie = ApiKey::Cookie(ApiKeyValue::new(SESSION_COOKIE));
    components.add_security_scheme("cookie", SecurityScheme::ApiKey(cookie));
    components.add_security_scheme(
        "cardKey",
        SecurityScheme::ApiKey(ApiKey::Header(ApiKeyValue::new(CARD_KEY))),
    );
    api
}

/// Gives each operation the parameters of its path, its errors and, for a write, its key.
pub fn complete(api: &mut openapi::OpenApi) {
    for (path, item) in &mut api.paths.paths {
        let names_a_business = path.contains("{businessId}") || path.contains("{slug}");
        let keeps_keys = names_a_business
            || [
                "/admin/invitations",
                "/admin/admins",
                "/auth/second-factor/confirm",
                "/auth/second-factor/recovery",
            ]
            .iter()
            .any(|start| path.starts_with(start))
            || ["/businesses", "/auth/till", "/auth/email"].contains(&path.as_str());
        let only_reads =
            ["/lookup", "/verifications", "/simulations"].iter().any(|end| path.ends_with(end));
        // An order's id does a key's work.
        let keeps_keys = keeps_keys && !path.contains("/sales");
        item.get.iter_mut().for_each(|read| complete_operation(read, path, false));
        for write in
            [&mut item.post, &mut item.put, &mut item.patch, &mut item.delete].into_iter().flatten()
        {
            complete_operation(write, path, keeps_keys && !only_reads);
        }
    }
}

fn complete_operation(operation: &mut Operation, path: &str, takes_key: bool) {
    let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
    let parameters = names.map(path_parameter).chain(takes_key.then(idempotency_key));
    operation.parameters.get_or_insert_default().extend(parameters.map(Into::into));

    let problem = ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).build();
    let failure = ResponseBuilder::new()
        .description("A failure. A 429 or 503 carries `Retry-After`.")
        .content("application/problem+json", problem);
    operation.responses.responses.insert("default".to_owned(), failure.into());
}

fn path_parameter(name: &str) -> Parameter {
    let format = (name.ends_with("Id") && name != "orderId")
        .then_some(SchemaFormat::KnownFormat(KnownFormat::Uuid));
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Path)
        .required(Required::True)
        .schema(Some(text().format(format)))
        .build()
}

fn idempotency_key() -> Parameter {
    ParameterBuilder::new()
        .name("Idempotency-Key")
        .parameter_in(ParameterIn::Header)
        .description(Some("Sending the same key again repeats the answer and writes nothing."))
        .schema(Some(text().pattern(Some("^[ -~]{1,255}$"))))
        .build()
}

fn text() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}
