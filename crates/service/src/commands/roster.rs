//! The commands that change who the customers are, and so write contacts beside their events.

use lealtad_domain::{Command, Refusal, customer::CustomerCommand};
use lealtad_eventlog::Actor;
use uuid::Uuid;

use super::batch::{Batch, Stop};
use crate::{
    Contact, DetailChanges, Details, Error, accounts::may_give_opening_balance, contacts, import,
};

impl Batch<'_> {
    pub async fn enroll(
        &mut self,
        id: Uuid,
        actor: &Actor,
        details: &Details,
    ) -> Result<Contact, Stop> {
        if details.opening_balance.get() > 0 && !may_give_opening_balance(actor) {
            return Err(Stop::Command(Error::Forbidden));
        }
        let contact = Contact::new(id, details.clone());
        let connection = self.append.connection();
        // Someone who is already in hears that, even when the plan is full.
        let is_taken = match self.ledgers.of(id).business.is_full() {
            true => contact.shares_phone(connection).await?,
            false => contacts::insert(connection, &[&contact]).await? == 0,
        };
        if is_taken {
            return Err(Stop::Command(Error::PhoneTaken));
        }
        self.ledgers.enroll(self.append, actor, &contact, details)?;
        Ok(contact)
    }

    pub async fn edit(
        &mut self,
        before: Contact,
        actor: &Actor,
        changes: &DetailChanges,
    ) -> Result<(), Stop> {
        let after = before.with(changes.clone());
        if after.shares_phone(self.append.connection()).await? {
            return Err(Stop::Command(Error::PhoneTaken));
        }
        self.perform_on(
            &before,
            actor,
            CustomerCommand::ChangeDetails(before.fields_unlike(&after)),
        )?;
        before.remove(self.append.connection()).await?;
        contacts::insert(self.append.connection(), &[&after]).await?;
        self.replace_contact(&before, Some(&after));
        Ok(())
    }

    pub async fn delete(&mut self, contact: Contact, actor: &Actor) -> Result<(), Stop> {
        self.perform_on(&contact, actor, CustomerCommand::DeleteCustomer)?;
        sqlx::query(
            "with merged as (delete from merged_cards where business_id = $1 and survivor_id = $2)
             delete from reversals where business_id = $1 and customer_id = $2",
        )
        .bind(contact.business_id)
        .bind(contact.customer_id)
        .execute(self.append.connection())
        .await?;
        Ok(self.erase(&contact, None).await?)
    }

    /// Removes a contact, with every digest of a request that may have held it.
    pub async fn erase(
        &mut self,
        contact: &Contact,
        successor: Option<&Contact>,
    ) -> sqlx::Result<()> {
        self.replace_contact(contact, successor);
        contact.remove(self.append.connection()).await?;
        self.append.erase_digests(contact.business_id, &contact.stream().to_string()).await?;
        self.append.erase_digests(contact.business_id, import::EVERYONE).await
    }

    pub fn perform_on(
        &mut self,
        contact: &Contact,
        actor: &Actor,
        command: CustomerCommand,
    ) -> Result<(), Refusal> {
        self.perform(contact.business_id, actor, Command::Customer(contact.customer(), command))
    }
}
