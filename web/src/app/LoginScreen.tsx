import type { ReactNode } from 'react';
import LoginPage from '@/features/auth/LoginPage';
import { ShiftNotice } from '@/features/till/QueueNotice';

/** Signing in is also how a till changes shift. */
export default function LoginScreen(): ReactNode {
  return <LoginPage notice={<ShiftNotice />} />;
}
