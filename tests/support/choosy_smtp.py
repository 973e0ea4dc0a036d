"""A handler for aiosmtpd that refuses or stalls by the recipient's name, and keeps the rest."""

import asyncio
import os

from aiosmtpd.handlers import Mailbox


class Choosy(Mailbox):
    def relents(self):
        return os.path.exists(os.path.join(self.mail_dir, "relents"))

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("unknown") and not self.relents():
            return "550 No such user"
        if address.startswith("stalls"):
            await asyncio.Event().wait()
        while address.startswith("waits") and not self.relents():
            await asyncio.sleep(0.02)
        envelope.rcpt_tos.append(address)
        return "250 OK"
