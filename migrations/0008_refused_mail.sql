-- The code with which the mail server refused, for good, to deliver the invitation.
alter table invitations add column mail_refusal integer;
