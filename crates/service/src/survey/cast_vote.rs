use lealtad_domain::{
    CustomerId, Event, Moment,
    business::Business,
    customer::CustomerEvent,
    limits::STAMPS_PER_VOTE,
    survey::{Choice, Survey, SurveyId},
};

use crate::{
    Refusal, Result,
    access::Right,
    commands::{
        CardOf, Cardholder, Command, Fingerprint, Occasion, TheBusiness, TheSurvey, object,
    },
    program::earned_by_voting,
};

pub const SURVEY_NOT_ACTIVE: Refusal =
    Refusal::conflict("survey_not_active", "No hay una encuesta activa para este negocio.");
const ALREADY_VOTED: Refusal = Refusal::conflict("already_voted", "Ya votaste en esta encuesta.");

pub struct CastVote {
    pub customer_id: CustomerId,
    pub survey_id: SurveyId,
    pub option: Choice,
}

impl Command for CastVote {
    type Reads = (TheBusiness, TheSurvey, CardOf);

    fn right(&self) -> Right {
        Right::Visit
    }

    fn fingerprint(&self) -> Fingerprint {
        let vote = object! { "survey_id": self.survey_id, "option": self.option };
        object! { "Card": (self.customer_id, object! { "CastVote": vote }) }
    }

    fn reads(&self) -> Self::Reads {
        (TheBusiness, TheSurvey, CardOf(self.customer_id))
    }

    fn decide(
        &self,
        (business, survey, holder): &(Business, Survey, Cardholder),
        occasion: Occasion,
    ) -> Result<Vec<Event>> {
        let Self { survey_id, option, .. } = *self;
        if survey.open_round().is_none_or(|round| round.survey_id != survey_id) {
            return Err(SURVEY_NOT_ACTIVE.into());
        }
        if holder.card.last_voted == Some(survey_id) {
            return Err(ALREADY_VOTED.into());
        }
        let entry = Moment { position: occasion.position + 1, at: occasion.now };
        let earned = earned_by_voting(business, &holder.card, STAMPS_PER_VOTE, entry);
        Ok(holder.events([CustomerEvent::VoteCast { survey_id, option }].into_iter().chain(earned)))
    }
}

#[cfg(test)]
mod tests {
    use lealtad_domain::survey::SurveyEvent;

    use super::*;
    use crate::{access::Principal, commands::testing::*};

    fn customer() -> Given {
        given([registered(), enrolled()]).by(Principal::Visitor)
    }

    fn vote(round: i64) -> CastVote {
        CastVote { customer_id: CUSTOMER_ID, survey_id: survey_id(round), option: Choice::First }
    }

    #[test]
    fn a_vote_earns_one_stamp() {
        customer().and([stamped(4, 4)]).and(open_round(1)).when(vote(1)).then(voted(1, 5));
    }

    #[test]
    fn a_customer_votes_once_a_round() {
        let voter = || customer().and(open_round(1)).and(voted(1, 1));
        voter().when(vote(1)).then_refused(ALREADY_VOTED);
        voter().and([round_started(2)]).when(vote(2)).then(voted(2, 2));
    }

    #[test]
    fn only_the_current_enabled_round_takes_votes() {
        customer().when(vote(1)).then_refused(SURVEY_NOT_ACTIVE);
        customer().and(open_round(2)).when(vote(1)).then_refused(SURVEY_NOT_ACTIVE);
        let disabled = SurveyEvent::SurveyDisabled {}.into();
        customer().and(open_round(1)).and([disabled]).when(vote(1)).then_refused(SURVEY_NOT_ACTIVE);
    }
}
