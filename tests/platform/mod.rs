mod admins;
mod billing;
mod second_factor;
mod sign_ins;
