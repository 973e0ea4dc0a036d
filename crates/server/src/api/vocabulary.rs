//! The closed sets of words in the API that no type of ours stands for.

#![expect(dead_code, reason = "these types are only described, never made")]

use utoipa::ToSchema;

#[derive(ToSchema)]
#[schema(rename_all = "lowercase")]
pub enum InvitedRole {
    Cashier,
    Auditor,
}

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum StampIconChoice {
    Heart,
    Star,
    Coffee,
    Cake,
    Croissant,
    Pizza,
    Taco,
    IceCream,
    Beer,
    Scissors,
    Sparkles,
    Paw,
    Flower,
    Car,
    Dumbbell,
    Book,
}

/// The scheduler reads as `operator`, with `automatic` beside it.
#[derive(ToSchema)]
#[schema(rename_all = "lowercase")]
pub enum ActorKind {
    Owner,
    Cashier,
    Auditor,
    Admin,
    Visitor,
    Operator,
}

/// The fields of an import that were released. Later ones are given as `extraField`.
#[derive(ToSchema)]
#[schema(rename_all = "camelCase")]
pub enum ImportField {
    Name,
    FirstName,
    MiddleName,
    LastName,
    Phone,
    Email,
    Stamps,
}
