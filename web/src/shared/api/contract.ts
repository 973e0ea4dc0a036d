/** The API's shapes, until they are generated from its OpenAPI document. */
type S = components['schemas'];
type Plan = 'Gratis' | 'Entrepreneur' | 'Pro';
type Role = 'owner' | 'cashier' | 'auditor';
type Kind = Role | 'admin' | 'visitor' | 'operator';
type Page<Item> = { items: Item[]; nextCursor: string | null };
type Tally = { text: string; count: number; percent: number }[];
type Json<Body> = { content: { 'application/json': Body } };
type Op<Path, Answer, Body = undefined, Query = never> = {
  parameters: [Path] extends [never]
    ? { query?: Query; path?: never }
    : { path: Path; query?: Query };
  responses: { 200: Json<Answer>; default: Json<S['Problem']> };
} & (Body extends undefined ? { requestBody?: never } : { requestBody: Json<Body> });
type B = { businessId: string };
type C = B & { customerId: string };
type P = { slug: string };
type Q = Record<string, string | number | undefined>;
type Login = { email: string; password: string };
type Contact = { name: string; phone: string; email?: string };
type Link = { code: string; link: string; expiresAt: string };
type Empty = Record<string, never>;

export interface components {
  schemas: {
    Problem: {
      status: number;
      title: string;
      code: string;
      detail: string;
      errors?: Record<string, string>;
    };
    Session: {
      token: string;
      user: { id: string; email: string; isSuperAdmin: boolean };
      memberships: { businessId: string; name: string; role: Role; displayName: string }[];
    };
    CardSettings: {
      name: string;
      reward: string;
      color: string;
      textColorScheme: 'dark' | 'light';
      logoUrl: string;
      stampsPerReward: number;
    };
    Business: {
      id: string;
      name: string;
      slug: string;
      plan: Plan;
      timeZone: string;
      createdAt: string;
      customerCount: number;
      customerLimit: number | null;
      cardSettings: S['CardSettings'];
    };
    Customer: {
      id: string;
      ref: string;
      name: string;
      phone: string;
      email: string | null;
      stamps: number;
      rewardsRedeemed: number;
      enrollmentDate: string;
    };
    PublicBusiness: {
      name: string;
      slug: string;
      cardSettings: S['CardSettings'];
      survey: {
        surveyId: string;
        bannerMessage: string;
        question: string;
        option1: string;
        option2: string;
      } | null;
    };
    Card: { customerId: string; name: string; stamps: number; hasVoted: boolean };
    Survey: {
      isEnabled: boolean;
      bannerMessage: string;
      question: string;
      option1: string;
      option2: string;
      surveyId: string | null;
    };
    SurveyResults: { surveyId: string | null; total: number; options: Tally };
    Site: {
      version: string;
      operatorName: string | null;
      operatorEmail: string | null;
      preview: boolean;
      publicUrl: string | null;
    };
    BusinessSummary: {
      id: string;
      name: string;
      slug: string;
      email: string;
      plan: Plan;
      customerCount: number;
      totalStamps: number;
      totalRewards: number;
    };
    Overview: {
      totals: { businesses: number; customers: number; stamps: number; rewards: number };
      mail: {
        transport: 'smtp' | 'files';
        waiting: number;
        failing: number;
        lastError: string | null;
      };
      pausedProjections: {
        businessId: string;
        projection: string;
        position: number;
        reason: string;
      }[];
      pageViews: {
        days: number;
        routes: { route: string; views: number }[];
        daily: { day: string; views: number }[];
      };
    };
    Member: { id: string; name: string; email: string; role: Role; joinedAt: string };
    PendingInvitation: { id: string; email: string | null; role: Role; expiresAt: string };
    InvitationPreview: { businessName: string; role: Role; email: string | null };
    HistoryEntry: {
      position: number;
      type: string;
      at: string;
      actor: { kind: Kind; id: string | null; name: string | null };
      change: number;
      balance: number;
      data: unknown;
    };
    Event: {
      businessId: string;
      position: number;
      stream: string;
      type: string;
      version: number;
      data: unknown;
      actor: { kind: Kind; id: string | null };
      at: string;
      hash: string;
    };
    EventPage: Page<S['Event']> & {
      actors: Record<string, string>;
      customers: Record<string, string>;
    };
    LedgerState: {
      position: number;
      at: string | null;
      hash: string;
      headPosition: number;
      plan: Plan | null;
      timeZone: string | null;
      cardSettings: S['CardSettings'] | null;
      survey: {
        surveyId: string;
        isEnabled: boolean;
        question: string;
        total: number;
        options: Tally;
      } | null;
      totals: {
        customers: number;
        stampsGiven: number;
        stampsOutstanding: number;
        rewardsRedeemed: number;
      };
      customers: {
        ref: string;
        stamps: number;
        stampsGiven: number;
        rewardsRedeemed: number;
        name: string | null;
      }[];
    };
    Verification: {
      ok: boolean;
      position: number;
      hash: string;
      receipt: string;
      problems: {
        kind: 'chain' | 'rule' | 'receipt' | 'readModel' | 'snapshot' | 'contact';
        position: number | null;
        detail: string;
      }[];
    };
  };
}

export interface paths {
  '/site': { get: Op<never, S['Site']> };
  '/page-views': { post: Op<never, never, { route: string }> };
  '/auth/session': { get: Op<never, { session: S['Session'] | null }> };
  '/auth/register': { post: Op<never, S['Session'], Login & { businessName: string }> };
  '/auth/login': { post: Op<never, S['Session'], Login> };
  '/auth/logout': { post: Op<never, Empty> };
  '/auth/password': { post: Op<never, Empty, { currentPassword: string; newPassword: string }> };
  '/auth/password-reset': { post: Op<never, Empty, { email: string }> };
  '/auth/password-reset/confirm': { post: Op<never, Empty, { code: string; password: string }> };
  '/auth/invitation/preview': { post: Op<never, S['InvitationPreview'], { code: string }> };
  '/auth/invitation': {
    post: Op<
      never,
      S['Session'],
      { code: string; password: string; name?: string; email?: string }
    >;
  };
  '/admin/login': { post: Op<never, S['Session'], Login> };
  '/admin/register': { post: Op<never, S['Session'], Login & { invitation: string }> };
  '/admin/overview': { get: Op<never, S['Overview']> };
  '/admin/invitations': { post: Op<never, Link, Empty> };
  '/admin/businesses': { get: Op<never, Page<S['BusinessSummary']>, undefined, Q> };
  '/admin/businesses/{businessId}': { delete: Op<B, Empty> };
  '/admin/businesses/{businessId}/plan': { put: Op<B, Empty, { plan: Plan }> };
  '/businesses/{businessId}': {
    get: Op<B, S['Business']>;
    patch: Op<B, S['Business'], { timeZone: string }>;
  };
  '/businesses/{businessId}/card': { patch: Op<B, S['Business'], Partial<S['CardSettings']>> };
  '/businesses/{businessId}/survey': {
    get: Op<B, S['Survey']>;
    patch: Op<B, S['Survey'], Partial<S['Survey']>>;
  };
  '/businesses/{businessId}/survey/results': { get: Op<B, S['SurveyResults']> };
  '/businesses/{businessId}/customers': {
    get: Op<B, Page<S['Customer']>, undefined, Q>;
    post: Op<B, S['Customer'], Contact>;
  };
  '/businesses/{businessId}/customers/{customerId}': {
    get: Op<C, S['Customer']>;
    patch: Op<C, S['Customer'], Contact>;
    delete: Op<C, Empty>;
  };
  '/businesses/{businessId}/customers/{customerId}/stamps': {
    post: Op<C, S['Customer'], { quantity: number }>;
  };
  '/businesses/{businessId}/customers/{customerId}/redemptions': {
    post: Op<C, S['Customer'], Empty>;
  };
  '/businesses/{businessId}/customers/{customerId}/history': {
    get: Op<C, Page<S['HistoryEntry']>, undefined, Q>;
  };
  '/businesses/{businessId}/members': { get: Op<B, Page<S['Member']>, undefined, Q> };
  '/businesses/{businessId}/members/{memberId}': { delete: Op<B & { memberId: string }, Empty> };
  '/businesses/{businessId}/invitations': {
    get: Op<B, Page<S['PendingInvitation']>, undefined, Q>;
    post: Op<B, Link, { email?: string; role: Role }>;
  };
  '/businesses/{businessId}/invitations/{invitationId}': {
    delete: Op<B & { invitationId: string }, Empty>;
  };
  '/businesses/{businessId}/events': { get: Op<B, S['EventPage'], undefined, Q> };
  '/businesses/{businessId}/state': { get: Op<B, S['LedgerState'], undefined, Q> };
  '/businesses/{businessId}/verifications': { post: Op<B, S['Verification'], { expect?: string }> };
  '/public/{slug}': { get: Op<P, S['PublicBusiness']> };
  '/public/{slug}/lookup': { post: Op<P, S['Card'], { phone: string }> };
  '/public/{slug}/customers': { post: Op<P, S['Card'], Contact> };
  '/public/{slug}/cards/{customerId}': { get: Op<P & { customerId: string }, S['Card']> };
  '/public/{slug}/votes': {
    post: Op<P, S['Card'], { customerId: string; surveyId: string; option: number }>;
  };
}
