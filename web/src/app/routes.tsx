import { type ComponentType, lazy } from 'react';
import { Navigate, type RouteObject } from 'react-router';
import { RequireRole } from './RequireRole';
import { Screen } from './Screen';

type Import = () => Promise<{ default: ComponentType }>;

const auditPage: Import = () => import('@/features/audit/AuditPage');
const securityPage: Import = () => import('@/features/security/SecurityPage');

export const ROUTES: RouteObject[] = [
  page('/view/:slug?', 'Tu tarjeta de sellos', () => import('./CardScreen')),
  page('/mis-tarjetas', 'Mis tarjetas', () => import('@/features/my-cards/MyCardsPage')),
  page('/vote/:slug?', 'Encuesta', () => import('@/features/public-card/VotePage')),
  page(
    '/privacidad/:slug',
    'Aviso de privacidad',
    () => import('@/features/public-card/PrivacyPage'),
  ),
  page('/condiciones/:slug', 'Condiciones', () => import('@/features/conditions/ConditionsPage')),

  {
    Component: lazy(() => import('./layouts/PublicLayout')),
    children: [
      page('/', 'La tarjeta de sellos de tu negocio', () => import('@/features/site/LandingPage')),
      page('/pricing', 'Precios', () => import('@/features/site/PricingPage')),
      page('/terminos', 'Términos y Condiciones', () => import('@/features/site/TermsPage')),
      page('/login', 'Iniciar Sesión', () => import('./LoginScreen')),
      page('/register', 'Crear Cuenta', () => import('@/features/auth/RegisterPage')),
      page('/restablecer', 'Nueva Contraseña', () => import('@/features/auth/ResetPasswordPage')),
      page('/invitacion', 'Invitación', () => import('@/features/auth/InvitationPage')),
      page('/vincular', 'Vincular una caja', () => import('@/features/auth/PairTillPage')),
      page('/confirmar-email', 'Confirmar email', () => import('@/features/auth/ConfirmEmailPage')),
      page('/nuevo-negocio', 'Abrir un negocio', () => import('./NewBusinessScreen')),
      page('/admin', 'Portal de Administración', () => import('@/features/auth/AdminPortalPage')),
      page('*', 'Página no encontrada', () => import('@/features/site/NotFoundPage')),
      { path: '/docs', element: <Navigate to="/docs/style-guide" replace /> },
      {
        Component: lazy(() => import('@/features/docs/DocsLayout')),
        children: [
          page(
            '/docs/style-guide',
            'Guía de Estilo',
            () => import('@/features/docs/StyleGuidePage'),
          ),
          page('/docs/guia', 'Guía para dueños', () => import('@/features/docs/GuidePage')),
          page(
            '/docs/api',
            'Referencia de la API',
            () => import('@/features/api-reference/ApiReferencePage'),
          ),
          page('/docs/changelog', 'Changelog', () => import('@/features/docs/ChangelogPage')),
          page('/docs/flujos', 'Flujos de Usuario', () => import('@/features/docs/FlowsPage')),
        ],
      },
    ],
  },

  {
    Component: lazy(() => import('./layouts/WorkspaceLayout')),
    children: [
      // No role stays at /app: each is sent on to its own home.
      { path: '/app', element: <RequireRole roles={[]} /> },
      page('/app/ajustes', 'Ajustes', () => import('./SettingsScreen')),
      page('/app/cuenta', 'Tu cuenta', () => import('@/features/settings/AccountPage')),
      page('/app/seguridad', 'Seguridad', securityPage),
      {
        element: <RequireRole roles={['owner', 'cashier']} />,
        children: [
          page('/app/caja', 'Caja', () => import('@/features/till/TillPage')),
          page('/app/dashboard', 'Dashboard', () => import('@/features/customers/DashboardPage')),
          page(
            '/app/nuevo-cliente',
            'Nuevo Cliente',
            () => import('@/features/customers/NewCustomerPage'),
          ),
          page(
            '/app/historial/:customerId',
            'Historial',
            () => import('@/features/history/HistoryPage'),
          ),
        ],
      },
      {
        element: <RequireRole roles={['owner']} />,
        children: [
          page(
            '/app/editar-cliente/:customerId',
            'Editar Cliente',
            () => import('@/features/customers/EditCustomerPage'),
          ),
          page('/app/tarjeta', 'Mi Tarjeta', () => import('@/features/card-editor/CardEditorPage')),
          page('/app/programa', 'Programa', () => import('@/features/programme/ProgrammePage')),
          page('/app/vote', 'Gestionar Encuesta', () => import('@/features/survey/SurveyPage')),
          page('/app/cartel', 'Tu cartel', () => import('@/features/poster/PosterPage')),
          page(
            '/app/fusionar/:customerId',
            'Unir tarjetas',
            () => import('@/features/merge/MergePage'),
          ),
          page(
            '/app/importar',
            'Importar y exportar',
            () => import('@/features/import-export/ImportExportPage'),
          ),
          page('/app/metricas', 'Métricas', () => import('@/features/insights/InsightsPage')),
          page('/app/mensajes', 'Mensajes', () => import('@/features/messages/MessagesPage')),
          page(
            '/app/mensajes/:promotionId',
            'Mensajes',
            () => import('@/features/messages/PromotionPage'),
          ),
          page('/app/pendientes', 'Sellos por aprobar', () => import('@/features/holds/HoldsPage')),
          page(
            '/app/sucursales',
            'Sucursales y cajas',
            () => import('@/features/branches/BranchesPage'),
          ),
          page(
            '/app/integraciones',
            'Integraciones',
            () => import('@/features/integrations/IntegrationsPage'),
          ),
          page(
            '/app/integraciones/:webhookId',
            'Webhook',
            () => import('@/features/integrations/WebhookPage'),
          ),
          page('/app/equipo', 'Equipo', () => import('@/features/team/TeamPage')),
        ],
      },
      {
        element: <RequireRole roles={['owner', 'auditor']} />,
        children: [page('/app/auditoria', 'Auditoría', auditPage)],
      },
    ],
  },

  {
    Component: lazy(() => import('./layouts/AdminLayout')),
    children: [
      page(
        '/admin/dashboard',
        'Administración de Negocios',
        () => import('@/features/admin/AdminDashboardPage'),
      ),
      page('/admin/actividad', 'Actividad', () => import('@/features/admin/ActivityPage')),
      page(
        '/admin/administradores',
        'Administradores',
        () => import('@/features/admin/AdminsPage'),
      ),
      page('/admin/seguridad', 'Seguridad', securityPage),
      page('/admin/auditoria/:businessId', 'Auditoría', auditPage),
    ],
  },
];

function page(path: string, title: string, load: Import): RouteObject {
  const Page = lazy(load);
  const route = path === '*' ? '/404' : path.replace('?', '');
  return {
    path,
    element: (
      <Screen route={route} title={title}>
        <Page />
      </Screen>
    ),
  };
}
