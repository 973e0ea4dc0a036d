import type { components } from './schema';

type Schemas = components['schemas'];

export type Admin = Schemas['SuperAdmin'];
export type AdminAction = Schemas['AdminAction'];
export type AdminInvitation = Schemas['AdminInvitation'];
export type ApiKey = Schemas['ApiKey'];
export type Audience = Promotion['audience'];
export type Billing = Schemas['Billing'];
export type Bonus = Program['bonuses'][number];
export type Branch = Schemas['Branch'];
export type Business = Schemas['Business'];
export type BusinessSummary = Schemas['BusinessSummary'];
export type Card = Schemas['Card'];
export type CardMovement = Schemas['OwnEntry'];
export type CardSettings = Schemas['CardSettings'];
export type ContactField = Schemas['ContactField'];
export type CreatedApiKey = Schemas['CreatedApiKey'];
export type Customer = Schemas['Customer'];
export type Delivery = Schemas['Delivery'];
export type EventData = Schemas['EventData'];
export type EventPage = Schemas['EventPage'];
export type Favourite = Schemas['Favourite'];
export type FeedType = Schemas['FeedType'];
export type Flag = Insights['flags'][number];
export type Gift = Customer['gifts'][number];
export type HeldStamps = Schemas['HeldStamps'];
export type HistoryEntry = Schemas['HistoryEntry'];
export type InvitationPreview = Schemas['InvitationPreview'];
export type ImportReport = Schemas['ImportReport'];
export type Insights = Schemas['Insights'];
export type NoticedCustomer = Schemas['NoticedCustomer'];
export type Invitation = Schemas['Invitation'];
export type InvitedRole = Schemas['InvitedRole'];
export type Jobs = Schemas['Jobs'];
export type KeyAccess = ApiKey['access'];
export type LedgerState = Schemas['LedgerState'];
export type Member = Schemas['Member'];
export type Milestone = Program['milestones'][number];
export type Overview = Schemas['Overview'];
export type PendingInvitation = Schemas['PendingInvitation'];
export type Problem = Schemas['Problem'];
export type Program = Schemas['Program'];
export type ProgramChanges = Schemas['ProgramChanges'];
export type Promotion = Schemas['Promotion'];
export type PromotionContact = Schemas['WhatsAppContact'];
export type PromotionReport = Schemas['PromotionWithResults'];
export type Reach = Schemas['Reach'];
export type RecoveryCodes = Schemas['RecoveryCodes'];
export type PublicBusiness = Schemas['PublicBusiness'];
export type SecondFactor = Schemas['SecondFactor'];
export type SecondFactorOffer = Schemas['SecondFactorOffer'];
export type Session = Schemas['Session'];
export type SignIn = Schemas['SignIn'];
export type Simulation = Schemas['Simulation'];
export type Site = Schemas['Site'];
export type Staff = Schemas['Staff'];
export type Survey = Schemas['Survey'];
export type SurveyResults = Schemas['SurveyResults'];
export type Till = Schemas['Till'];
export type TillPairing = Schemas['TillPairing'];
export type TillSession = Schemas['TillSession'];
export type Today = Schemas['Today'];
export type TroubledJob = Schemas['TroubledJob'];
export type Verification = Schemas['Verification'];
export type Webhook = Schemas['Webhook'];
export type WebhookWithSecret = Schemas['WebhookWithSecret'];

export type LedgerEvent = Schemas['Event'];
export type ActorKind = LedgerEvent['actor']['kind'];
export type EventNote = HistoryEntry['note'];
export type EventType = EventData['type'];
export type Membership = Session['memberships'][number];
export type Plan = Business['plan'];
export type Role = Membership['role'];
export type StaffName = TillSession['staff'][number];

/** What every call resolves to. No call rejects: a lost connection is a problem like any other. */
export type Answer<Value> = (
  | { data: Value; error?: undefined }
  | { data?: undefined; error: Problem }
) & { response?: Response };

/** An `Answer` as a parameter, in the shape from which TypeScript infers the value alone. */
export interface Reply<Value> {
  data?: Value;
  error?: Problem;
  response?: Response;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}
