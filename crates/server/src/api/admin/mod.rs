//! The super admin's routes.

mod activity;
mod admins;
mod businesses;
mod overview;

use super::Routes;

pub fn routes() -> Routes {
    businesses::routes().merge(admins::routes()).merge(activity::routes()).merge(overview::routes())
}
