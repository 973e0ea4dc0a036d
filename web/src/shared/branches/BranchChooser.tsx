import { MapPin } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'react-router';
import type { Business } from '../api/types';
import { Button } from '../ui/controls/Button';
import { Dialog } from '../ui/dialogs/Dialog';
import { Note } from '../ui/layout/Layout';
import styles from './BranchChooser.module.css';
import { openBranches } from './openBranches';
import { askBranch, useBranchChoiceStore, workingBranch } from './workingBranch';

const PAGES_THAT_SERVE = /^\/app\/(caja|dashboard|historial)/i;

/** Says which branch this device works in, and asks when a stamp needs to know. */
export function BranchChooser({ business }: { business: Business }): ReactNode {
  const { choices, answer } = useBranchChoiceStore();
  const { pathname } = useLocation();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a question belongs to its page
  useEffect(() => () => useBranchChoiceStore.getState().answer?.(), [pathname]);
  const branches = openBranches(business);
  const current = workingBranch(business, choices);

  return (
    <>
      {branches.length > 1 && PAGES_THAT_SERVE.test(pathname) && (
        <button
          type="button"
          className={styles.current}
          aria-haspopup="dialog"
          onClick={() => askBranch(business)}
        >
          <MapPin size={18} />
          <span>{current ? `Estás en ${current.name}` : '¿En qué sucursal estás?'}</span>{' '}
          <u>{current ? 'Cambiar' : 'Elegir'}</u>
        </button>
      )}
      {answer && (
        <Dialog title="¿En qué sucursal estás?" onClose={() => answer()}>
          <Note>
            Los sellos y canjes de este dispositivo contarán en ella, hasta que la cambies.
          </Note>
          <div className={styles.options}>
            {branches.map((branch) => (
              <Button
                key={branch.id}
                size="large"
                variant={branch === current ? 'primary' : 'secondary'}
                aria-current={branch === current}
                onClick={() => answer(branch)}
              >
                {branch.name}
              </Button>
            ))}
            <Button variant="quiet" onClick={() => answer()}>
              Cancelar
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
