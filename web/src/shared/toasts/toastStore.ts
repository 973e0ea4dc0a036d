import type { Failure } from '../api/failure';
import { createStore } from '../store/createStore';

const DISMISS_AFTER_MS = 5_000;
const MOST_AT_ONCE = 3;

export interface Toast {
  id: number;
  tone: 'success' | 'error' | 'alert';
  message: string;
  cause?: string;
}

interface ToastState {
  toasts: Toast[];
  show: (tone: Toast['tone'], message: string, cause?: string) => void;
  dismiss: (id: number) => void;
}

let lastId = 0;

export const useToastStore = createStore<ToastState>((set, get) => ({
  toasts: [],

  show(tone, message, cause) {
    const id = ++lastId;
    const others = get().toasts.filter((other) => other.message !== message);
    set({ toasts: [...others, { id, tone, message, cause }].slice(-MOST_AT_ONCE) });
    setTimeout(() => get().dismiss(id), DISMISS_AFTER_MS);
  },

  dismiss(id) {
    set({ toasts: get().toasts.filter((other) => other.id !== id) });
  },
}));

export const toast = {
  success: (message: string): void => useToastStore.getState().show('success', message),
  error: (message: string): void => useToastStore.getState().show('error', message),
  failure: ({ message, cause }: Failure): void =>
    useToastStore.getState().show('error', message, cause),
  alert: (message: string): void => useToastStore.getState().show('alert', message),
};
