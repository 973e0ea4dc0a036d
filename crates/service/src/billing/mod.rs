//! A business's plan, and the date until which it is paid. The date only reminds: nothing here ever
//! stops a stamp or changes a plan by itself.

mod change_plan;
mod payment_link;
mod remind_of_payment;

pub use change_plan::ChangePlan;
pub use payment_link::PaymentLink;
pub(crate) use remind_of_payment::RemindOfPayment;
