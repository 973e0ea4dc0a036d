import type { Failure } from '../api/failure';
import { createStore } from '../store/createStore';

const DISMISS_AFTER_MS = 5_000;
const MOST_AT_ONCE = 3;

interface Toast {
  tone: 'success' | 'error' | 'alert';
  message: string;
  cause?: string;
  onUndo?: () => unknown;
}

interface ToastState {
  toasts: (Toast & { id: number })[];
  dismiss: (id: number) => void;
}

let lastId = 0;

export const useToastStore = createStore<ToastState>((set, get) => ({
  toasts: [],
  dismiss: (id) => set({ toasts: get().toasts.filter((other) => other.id !== id) }),
}));

export const toast = {
  success: (message: string, onUndo?: Toast['onUndo']): void =>
    show({ tone: 'success', message, onUndo }),
  error: (message: string): void => show({ tone: 'error', message }),
  failure: ({ message, cause }: Failure): void => show({ tone: 'error', message, cause }),
  alert: (message: string): void => show({ tone: 'alert', message }),
};

function show(shown: Toast): void {
  const { toasts, dismiss } = useToastStore.getState();
  const id = ++lastId;
  const others = toasts.filter(({ message }) => message !== shown.message);
  useToastStore.setState({ toasts: [...others, { ...shown, id }].slice(-MOST_AT_ONCE) });
  setTimeout(() => dismiss(id), DISMISS_AFTER_MS);
}
