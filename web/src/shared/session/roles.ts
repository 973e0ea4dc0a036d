import type { ActorKind, Role } from '../api/types';

export const ROLE_NAMES: Record<ActorKind, string> = {
  owner: 'Dueño',
  cashier: 'Cajero',
  auditor: 'Auditor',
  admin: 'Administrador de la plataforma',
  visitor: 'Cliente',
  operator: 'Operador del servidor',
};

export const ROLE_DUTIES: Record<Role, string> = {
  owner: 'Administra todo el negocio.',
  cashier: 'Busca y registra clientes, da sellos y canjea recompensas.',
  auditor: 'Revisa y verifica el historial, sin ver los datos de los clientes.',
};

export const ROLE_HOMES: Record<Role, string> = {
  owner: '/app/dashboard',
  cashier: '/app/caja',
  auditor: '/app/auditoria',
};
