//! The programme: its rules as plain functions, the command that changes them, and its daily work.

mod change_program;
mod daily_work;
mod earning;
mod gifts;
mod review_card;

pub use change_program::{ChangeProgram, ProgramChanges};
pub(crate) use daily_work::DailyWork;
pub use daily_work::{IdleCards, IdlePage};
pub(crate) use earning::{
    Visit, before_bonus, earned_by, earned_by_voting, lapses_excused, stamps_for,
};
pub(crate) use gifts::{birthday_gift, room as room_for_gifts, spare_welcomes};
pub use review_card::ReviewCard;
