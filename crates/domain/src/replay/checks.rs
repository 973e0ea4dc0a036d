//! What must hold of a recorded event, given those before it. These checks use only amounts that
//! the log itself records, so changing a number in `limits.rs` condemns no history. They share the state
//! with the commands, and none of their decisions, so that a mistake in one shows up in the other.

use crate::{
    CustomerRef, Event, Ledger,
    business::{Brand, BusinessEvent},
    customer::{Customer, CustomerEvent, Status},
    survey::SurveyEvent,
    values::Plan,
};

/// A rule that a recorded event breaks. No command can cause one, so it shows that a log was
/// written by other means. The message is what an auditor reads.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("El registro del negocio debe ser el primer evento, y el único de su tipo.")]
    Registration,
    #[error("El cliente ya estaba inscrito.")]
    EnrolledTwice,
    #[error("El cliente no estaba inscrito, o ya había sido eliminado.")]
    InactiveCustomer,
    #[error("La inscripción rebasa el límite de clientes del plan.")]
    PastPlanLimit,
    #[error("La cantidad de sellos no es válida.")]
    Quantity,
    #[error("El evento anota un saldo de {recorded} sellos, pero la cuenta da {computed}.")]
    Balance { recorded: i64, computed: i64 },
    #[error("El evento deja la tarjeta con un saldo negativo.")]
    Overdrawn,
    #[error("La recompensa costó {cost} sellos cuando la tarjeta pedía {goal}.")]
    Cost { cost: u32, goal: u32 },
    #[error("El voto no corresponde a la encuesta activa.")]
    VoteOutsideRound,
    #[error("El cliente ya había votado en esta encuesta.")]
    SecondVote,
    #[error("Un voto y su sello deben ir juntos.")]
    UnpairedVote,
    #[error("La encuesta nueva no es posterior a la anterior.")]
    RoundOutOfOrder,
    #[error("La corrección no deshace un movimiento vigente de este cliente por esa cantidad.")]
    Reversal,
    #[error("Las dos mitades de una fusión deben ir juntas y mover los totales de la tarjeta.")]
    Merge,
    #[error("El cliente ya había recibido un saldo inicial.")]
    SecondOpeningBalance,
    #[error("Los totales anotados al eliminar al cliente no son los suyos.")]
    DeletionTotals,
    #[error("El sello se atribuye a alguien que nunca fue del equipo.")]
    UnknownGiver,
    #[error("Se activó una opción de los planes de pago con el plan Gratis.")]
    UnpaidOption,
    #[error("El multiplicador no es el que daban las reglas a esa hora.")]
    Bonus,
    #[error("Los sellos no son los que da el monto.")]
    Amount,
    #[error("Las reglas no daban ese regalo.")]
    UnearnedGift,
    #[error("Falta un regalo que las reglas daban o retiraban, o no es el que daban.")]
    GiftOwed,
    #[error("Se retiró un regalo sin motivo.")]
    Withdrawal,
    #[error("El regalo no estaba en la tarjeta, o ya había vencido.")]
    GiftNotWaiting,
    #[error("Se deshicieron unos sellos cuyo regalo ya se había canjeado.")]
    GiftSpent,
    #[error("Los sellos no vencían ese día, o no eran esos.")]
    EarlyLapse,
    #[error("Los sellos de la tarjeta ya habían vencido, y falta el vencimiento.")]
    MissingLapse,
    #[error("Se deshizo un movimiento anterior a un vencimiento que sigue en pie.")]
    UndoBehindLapse,
    #[error("Una visita hecha a tiempo debió deshacer el vencimiento.")]
    LapseKept,
    #[error("Un cajero devolvió sellos vencidos sin una visita hecha a tiempo.")]
    UnexcusedLapse,
    #[error("El historial importado debe venir con la inscripción, una sola vez.")]
    LateImport,
    #[error("La sucursal no existía, ya existía, o estaba cerrada.")]
    Branch,
    #[error("La caja no existía, ya existía, o estaba desvinculada.")]
    Till,
    #[error("El cambio no corresponde al puesto que tenía esa persona.")]
    Member,
    #[error(
        "El traspaso no se había ofrecido a esa persona, ya había caducado, o no lo aceptó ella."
    )]
    Transfer,
    #[error("La visita de un cajero rebasa un límite y no se retuvo.")]
    PastLimit,
    #[error("Se retuvo una visita que no rebasaba ese límite.")]
    NeedlessHold,
    #[error("No había una visita retenida igual a la que se resuelve.")]
    Hold,
    #[error("Un cajero aprobó o rechazó una visita retenida.")]
    HoldSettledByCashier,
    #[error("La promoción no existía, ya existía, o ya había terminado.")]
    Promotion,
    #[error("Se envió una promoción a un cliente que no las aceptaba.")]
    PromotionWithoutConsent,
    #[error("Se envió una promoción fuera del horario de 9:00 a 20:00.")]
    PromotionOutsideHours,
    #[error("El cliente ya había recibido una promoción esa semana.")]
    SecondPromotionInAWeek,
    #[error("El permiso para enviar promociones no lo podía anotar esa persona de esa forma.")]
    Consent,
    #[error(
        "El reembolso no es de una visita vigente de este cliente, o no quita los sellos que debía."
    )]
    Refund,
    #[error(
        "La clave no existía, ya existía o estaba revocada, o su acceso no permitía hacer esto."
    )]
    ApiKey,
    #[error("El webhook no existía, o ya existía.")]
    Webhook,
}

impl Ledger {
    pub(super) fn check(&self, event: &Event) -> Result<(), Violation> {
        let is_registered = self.business.registered.is_some();
        match event {
            Event::Platform(_) | Event::Business(BusinessEvent::BusinessRegistered { .. }) => {
                require(!is_registered, Violation::Registration)
            }
            _ if !is_registered => Err(Violation::Registration),
            Event::Survey(SurveyEvent::SurveyRoundStarted(next)) => require(
                self.survey.round.as_ref().is_none_or(|round| round.survey_id < next.survey_id),
                Violation::RoundOutOfOrder,
            ),
            Event::Customer(customer, event) => {
                self.check_customer(&self.customer(*customer), event)
            }
            Event::Business(BusinessEvent::BrandChanged(next)) => self.check_brand(next),
            Event::Business(BusinessEvent::PaidUntilChanged { paid_until }) => require(
                paid_until.is_none() || self.business.plan.is_paid(),
                Violation::UnpaidOption,
            ),
            Event::Business(
                BusinessEvent::CardDesigned(_)
                | BusinessEvent::ProgramChanged(_)
                | BusinessEvent::PlanChanged { .. }
                | BusinessEvent::TimeZoneChanged { .. }
                | BusinessEvent::PrivacyDetailsChanged {}
                | BusinessEvent::BusinessClosed {}
                | BusinessEvent::BusinessReopened {}
                // These have checks of their own.
                | BusinessEvent::ApiKeyCreated { .. }
                | BusinessEvent::ApiKeyRevoked { .. }
                | BusinessEvent::WebhookAdded { .. }
                | BusinessEvent::WebhookChanged { .. }
                | BusinessEvent::WebhookRemoved { .. }
                | BusinessEvent::PromotionStarted(_)
                | BusinessEvent::PromotionEnded { .. }
                // The checks of the team have the rest.
                | BusinessEvent::MemberJoined { .. }
                | BusinessEvent::MemberRemoved { .. }
                | BusinessEvent::PartnerJoined { .. }
                | BusinessEvent::StaffAdded { .. }
                | BusinessEvent::MemberRoleChanged { .. }
                | BusinessEvent::MemberRenamed { .. }
                | BusinessEvent::PinChanged { .. }
                | BusinessEvent::BranchOpened { .. }
                | BusinessEvent::BranchChanged { .. }
                | BusinessEvent::BranchClosed { .. }
                | BusinessEvent::BranchReopened { .. }
                | BusinessEvent::TillAdded { .. }
                | BusinessEvent::TillChanged { .. }
                | BusinessEvent::TillCodeIssued { .. }
                | BusinessEvent::TillPaired { .. }
                | BusinessEvent::TillRevoked { .. }
                | BusinessEvent::TransferOffered { .. }
                | BusinessEvent::TransferCancelled {}
                | BusinessEvent::OwnershipTransferred { .. },
            )
            | Event::Survey(
                SurveyEvent::SurveyBannerChanged { .. }
                | SurveyEvent::SurveyEnabled {}
                | SurveyEvent::SurveyDisabled {},
            ) => Ok(()),
        }
    }

    /// The only two events that can merge these cards now, if any can.
    pub(super) fn lawful_merge(&self, from: CustomerRef, into: CustomerRef) -> Option<[Event; 2]> {
        let (source, survivor) = (self.customer(from), self.customer(into));
        if from == into || !source.is_active() || !survivor.is_active() {
            return None;
        }
        let Customer {
            stamps, stamps_given, rewards_redeemed, last_voted, opening_balance_at, ..
        } = source;
        let balance = survivor.stamps.saturating_add(stamps);
        let away = CustomerEvent::CardMergedAway { into, stamps, stamps_given, rewards_redeemed };
        let arrival = CustomerEvent::CardMergedIn {
            from,
            stamps,
            stamps_given,
            rewards_redeemed,
            last_voted,
            opening_balance_at,
            balance,
            gifts: source.gifts.unredeemed,
        };
        Some([Event::Customer(from, away), Event::Customer(into, arrival)])
    }

    /// What was switched on under a paid plan may stay on after it.
    fn check_brand(&self, next: &Brand) -> Result<(), Violation> {
        let before = &self.business.brand;
        let sets_a_stamp =
            next.stamp_picture_id.is_some() && next.stamp_picture_id != before.stamp_picture_id;
        let starts_hiding = next.hides_lealtad && !before.hides_lealtad;
        let is_free = self.business.plan == Plan::Gratis;
        require(!(is_free && (sets_a_stamp || starts_hiding)), Violation::UnpaidOption)
    }

    fn check_customer(&self, customer: &Customer, event: &CustomerEvent) -> Result<(), Violation> {
        use CustomerEvent::*;

        let computed = customer.stamps.saturating_add(event.movement().stamps);
        match *event {
            CustomerEnrolled {} => {
                require(customer.status == Status::Unknown, Violation::EnrolledTwice)?;
                require(!self.business.is_full(), Violation::PastPlanLimit)?;
            }
            _ if !customer.is_active() => return Err(Violation::InactiveCustomer),
            CustomerDetailsChanged { .. }
            | CardKeyReplaced {}
            | PromotionSent { .. }
            | PromotionsAccepted { .. }
            | PromotionsDeclined {}
            | BirthdayChanged {} => {}
            // The checks of the programme have these.
            GiftGranted { .. }
            | GiftRedeemed { .. }
            | GiftRedemptionReversed { .. }
            | GiftWithdrawn { .. }
            | StampsLapsed { .. }
            | LapseReversed { .. } => {}
            PastImported { .. } => {
                let is_untouched = !customer.has_visited
                    && customer.rewards_redeemed == 0
                    && customer.enrolled_on.is_none();
                require(is_untouched, Violation::LateImport)?
            }
            // These need earlier events, which only a replay keeps.
            StampsReversed { .. }
            | RedemptionReversed { .. }
            | SaleRefunded { .. }
            | CardMergedAway { .. }
            | CardMergedIn { .. } => {}
            OpeningBalanceGiven { quantity, .. } => {
                require(quantity > 0, Violation::Quantity)?;
                // Not all of `opening_balances`: logs of the first format can hold one beside
                // a merged card's, given after the survivor's own was undone.
                require(customer.opening_balance_at.is_none(), Violation::SecondOpeningBalance)?;
            }
            StampsAdded { quantity, .. } => require(quantity > 0, Violation::Quantity)?,
            StampsHeld(visit) => require(visit.quantity > 0, Violation::Quantity)?,
            HeldStampsDeclined { position, quantity }
            | HeldStampsCancelled { position, quantity } => {
                let held = customer.waiting_hold(position).map(|hold| hold.visit.quantity);
                require(held == Some(quantity), Violation::Hold)?
            }
            RewardRedeemed { cost, .. } => {
                let goal = self.business.card.stamps_per_reward.get();
                require(cost == goal, Violation::Cost { cost, goal })?;
            }
            VoteCast { survey_id, .. } => {
                let open = self.survey.open_round().map(|round| round.survey_id);
                require(open == Some(survey_id), Violation::VoteOutsideRound)?;
                require(customer.last_voted != Some(survey_id), Violation::SecondVote)?;
            }
            CustomerDeleted { stamps, stamps_given, rewards_redeemed } => {
                let held = (customer.stamps, customer.stamps_given, customer.rewards_redeemed);
                require(
                    (stamps, stamps_given, rewards_redeemed) == held,
                    Violation::DeletionTotals,
                )?
            }
        }
        require(computed >= 0, Violation::Overdrawn)?;
        let recorded = event.recorded_balance().unwrap_or(computed);
        require(recorded == computed, Violation::Balance { recorded, computed })
    }
}

pub(super) fn require(holds: bool, otherwise: Violation) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(otherwise) }
}
