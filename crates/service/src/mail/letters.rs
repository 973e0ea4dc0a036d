//! What the messages say. They are plain text, so a business's name cannot become markup.

use lealtad_domain::{
    BusinessId,
    values::{Email, Role},
};
use lealtad_pool::Connection;
use uuid::Uuid;

use super::{RESET_MINUTES, SendMail};
use crate::links::Code;

pub(crate) struct Letter {
    subject: String,
    body: String,
    reset_code_hash: Option<Vec<u8>>,
    invitation_id: Option<Uuid>,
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
            reset_code_hash: Some(code.hash()),
            invitation_id: None,
        }
    }

    pub fn invitation(id: Uuid, business_name: &str, role: Role, link: &str, days: i32) -> Self {
        let task = match role {
            Role::Auditor => "revisar su historial de sellos",
            Role::Cashier | Role::Owner => "dar sellos y canjear recompensas",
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
            reset_code_hash: None,
            invitation_id: Some(id),
        }
    }

    /// The letter goes from the outbox when it is sent, or when its code does.
    pub async fn queue(
        self,
        connection: &mut Connection,
        sender: BusinessId,
        to: &Email,
    ) -> sqlx::Result<()> {
        // Letters that wait for one address share a random id, so that no job holds the address.
        let job = sqlx::query_as!(
        SendMail,
            "insert into mail_outbox (id, reset_code_hash, invitation_id, recipient, subject, body, recipient_id)
             values (gen_random_uuid(), $1, $2, $3, $4, $5,
                     coalesce((select recipient_id from mail_outbox where recipient = $3 limit 1), gen_random_uuid()))
             returning id as letter_id, recipient_id",
        self.reset_code_hash, self.invitation_id, to.as_str(), self.subject, self.body,
    );
        let job = job.fetch_one(&mut *connection).await?;
        lealtad_jobs::enqueue(connection, sender, &job).await
    }
}
