//! What the messages say. They are plain text, so a business's name cannot become markup.

use lealtad_domain::{
    BusinessId, WebhookId,
    business::Business,
    values::{Email, Role},
};
use lealtad_pool::Connection;
use uuid::Uuid;

use super::{RESET_MINUTES, SendMail};
use crate::{links::Code, spanish::full_date};

pub(crate) struct Letter {
    subject: String,
    body: String,
    cause: Cause,
}

/// The row that a letter goes with.
enum Cause {
    Reset(Vec<u8>),
    Invitation(Uuid),
    EmailChange(Vec<u8>),
    Webhook(WebhookId),
    PaymentReminder(Uuid),
}

impl Letter {
    pub fn password_reset(code: &Code, link: &str) -> Self {
        Self {
            subject: "Restablece tu contraseña de Lealtad".to_owned(),
            body: format!(
                "Hola:\n\n\
                 Recibimos una solicitud para cambiar tu contraseña de Lealtad. Elige una nueva aquí:\n\n\
                 {link}\n\n\
                 El enlace sirve una sola vez y caduca en {RESET_MINUTES} minutos.\n\
                 Si no lo pediste, ignora este mensaje: tu contraseña sigue igual.\n"
            ),
            cause: Cause::Reset(code.hash()),
        }
    }

    pub fn invitation(id: Uuid, business_name: &str, role: Role, link: &str, days: i32) -> Self {
        let task = match role {
            Role::Auditor => "revisar su historial de sellos",
            Role::Owner | Role::Partner => "administrar su tarjeta de sellos como socio",
            Role::Cashier | Role::Staff => "dar sellos y canjear recompensas",
        };
        Self {
            subject: format!("{business_name} te invita a Lealtad"),
            body: format!(
                "Hola:\n\n\
                 «{business_name}» te invita a {task} en Lealtad. Acepta la invitación aquí:\n\n\
                 {link}\n\n\
                 El enlace sirve una sola vez y caduca en {days} días.\n\
                 Si no conoces este negocio, ignora este mensaje.\n"
            ),
            cause: Cause::Invitation(id),
        }
    }

    pub fn email_confirmation(code: &Code, link: &str, hours: i32) -> Self {
        Self {
            subject: "Confirma tu nuevo email de Lealtad".to_owned(),
            body: format!(
                "Hola:\n\n\
                 Pediste entrar a Lealtad con esta dirección. Confírmala aquí:\n\n\
                 {link}\n\n\
                 El enlace caduca en {hours} horas.\n\
                 Si no lo pediste, ignora este mensaje.\n"
            ),
            cause: Cause::EmailChange(code.hash()),
        }
    }

    pub fn email_warning(code: &Code, new: &Email) -> Self {
        Self {
            subject: "Se pidió cambiar tu email de Lealtad".to_owned(),
            body: format!(
                "Hola:\n\n\
                 Alguien con tu contraseña pidió cambiar el email de tu cuenta de Lealtad a {}.\n\n\
                 Si fuiste tú, abre el enlace que enviamos a esa dirección.\n\
                 Si no, cambia tu contraseña ahora: eso cancela la solicitud.\n",
                new.as_str()
            ),
            cause: Cause::EmailChange(code.hash()),
        }
    }

    pub fn webhook_off(id: WebhookId, host: &str, cause: &str, link: &str) -> Self {
        Self {
            subject: "Apagamos un webhook de tu negocio en Lealtad".to_owned(),
            body: format!(
                "Hola:\n\n\
                 Tu webhook de {host} {cause}, así que dejamos de enviarle eventos.\n\n\
                 Los sellos de tus clientes no se afectan. Avisa a quien hizo esa conexión y, cuando\n\
                 funcione de nuevo, enciéndelo aquí:\n\n\
                 {link}\n"
            ),
            cause: Cause::Webhook(id),
        }
    }

    pub fn payment_reminder(id: Uuid, business: &Business, is_overdue: bool, link: &str) -> Self {
        let (name, plan) = (business.card.name.as_str(), business.plan.as_str());
        let day = business.paid_until.map(full_date).unwrap_or_default();
        let (verb, was) = if is_overdue { ("venció", "estaba") } else { ("vence", "está") };
        Self {
            subject: format!("Tu plan de Lealtad {verb} el {day}"),
            body: format!(
                "Hola:\n\n\
                 El plan {plan} de «{name}» {was} pagado hasta el {day}. Para renovarlo, entra aquí:\n\n\
                 {link}\n\n\
                 Tus clientes conservan sus sellos y puedes seguir dándolos.\n\
                 Si ya pagaste, ignora este mensaje: puede que aún no lo hayamos anotado.\n"
            ),
            cause: Cause::PaymentReminder(id),
        }
    }

    /// The letter goes from the outbox when it is sent, or when its code does.
    pub async fn queue(
        self,
        connection: &mut Connection,
        sender: BusinessId,
        to: &Email,
    ) -> sqlx::Result<()> {
        let (mut reset, mut invitation, mut email_change, mut webhook, mut reminder) =
            Default::default();
        match self.cause {
            Cause::Reset(hash) => reset = Some(hash),
            Cause::Invitation(id) => invitation = Some(id),
            Cause::EmailChange(hash) => email_change = Some(hash),
            Cause::Webhook(id) => webhook = Some(id.0),
            Cause::PaymentReminder(id) => reminder = Some(id),
        }
        // Letters that wait for one address share a random id, so that no job holds the address.
        let job = sqlx::query_as!(
            SendMail,
            "insert into mail_outbox (id, recipient, subject, body, reset_code_hash, invitation_id,
                                      email_change_code_hash, webhook_id, payment_reminder_id, recipient_id)
             values (gen_random_uuid(), $1, $2, $3, $4, $5, $6, $7, $8,
                     coalesce((select recipient_id from mail_outbox where recipient = $1 limit 1), gen_random_uuid()))
             returning id as letter_id, recipient_id",
            to.as_str(),
            self.subject,
            self.body,
            reset,
            invitation,
            email_change,
            webhook,
            reminder,
        );
        let job = job.fetch_one(&mut *connection).await?;
        lealtad_jobs::enqueue(connection, sender, &job).await
    }
}
