"""A handler for aiosmtpd that refuses or stalls by the recipient's name, and keeps the rest."""

import asyncio

from aiosmtpd.handlers import Mailbox


class Choosy(Mailbox):
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("unknown"):
            return "550 No such user"
        if address.startswith("stalls"):
            await asyncio.Event().wait()
        envelope.rcpt_tos.append(address)
        return "250 OK"
