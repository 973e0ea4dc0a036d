//! What the messages say. They are plain text, so a business's name cannot become markup.

use lealtad_domain::values::{Email, Role};
use lealtad_pool::Connection;
use uuid::Uuid;

use crate::Code;

pub(crate) const RESET_MINUTES: i32 = 60;

pub(crate) struct Letter {
    subject: String,
    body: String,
    reset_code_hash: Option<[u8; 32]>,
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

    pub async fn queue(self, connection: &mut Connection, to: &Email) -> sqlx::Result<()> {
        sqlx::query("insert into mail_outbox values (gen_random_uuid(), $1, $2, $3, $4, $5)")
            .bind(self.reset_code_hash)
            .bind(self.invitation_id)
            .bind(to.as_str())
            .bind(self.subject)
            .bind(self.body)
            .execute(connection)
            .await?;
        Ok(())
    }
}
