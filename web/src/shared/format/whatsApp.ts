/** A click-to-chat link to a Mexican number, with the message ready to send. */
export function whatsAppLink(phone: string, message: string): string {
  return `https://wa.me/52${phone}?text=${encodeURIComponent(message)}`;
}
