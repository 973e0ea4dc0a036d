import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'react-router';
import { create } from 'zustand';
import { ConfirmDialog } from './Dialog';

interface Question {
  title: string;
  /** One paragraph each. */
  details: string[];
  confirmLabel: string;
}

type Asked = Question & { answer: (isYes: boolean) => void };

const useQuestionStore = create<{ asked?: Asked }>(() => ({}));

/** Asks before a write goes on. Leaving the page answers no. */
export function ask(question: Question): Promise<boolean> {
  dismiss();
  return new Promise((resolve) => {
    const answer = (isYes: boolean): void => {
      if (useQuestionStore.getState().asked?.answer === answer)
        useQuestionStore.setState({ asked: undefined });
      resolve(isYes);
    };
    useQuestionStore.setState({ asked: { ...question, answer } });
  });
}

function dismiss(): void {
  useQuestionStore.getState().asked?.answer(false);
}

export function Questions(): ReactNode {
  const { asked } = useQuestionStore();
  const { pathname } = useLocation();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a question belongs to its page
  useEffect(() => dismiss, [pathname]);
  if (!asked) return null;
  return (
    <ConfirmDialog
      key={asked.title}
      title={asked.title}
      confirmLabel={asked.confirmLabel}
      variant="primary"
      onConfirm={async () => asked.answer(true)}
      onClose={() => asked.answer(false)}
    >
      {asked.details.map((detail) => (
        <p key={detail}>{detail}</p>
      ))}
    </ConfirmDialog>
  );
}
