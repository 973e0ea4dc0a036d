import { CloudOff, RotateCw } from 'lucide-react';
import { Component, type ReactNode, Suspense } from 'react';
import { Button } from '@/shared/ui/controls/Button';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Spinner } from '@/shared/ui/feedback/Spinner';

/**
 * Waits for a lazy page's code. That code fails to arrive when the device is offline or a new
 * release has replaced it, and a reload mends both.
 */
export class LoadBoundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasFailed)
      return <Suspense fallback={<Spinner />}>{this.props.children}</Suspense>;
    return (
      <EmptyState
        icon={CloudOff}
        title="No se pudo abrir esta página"
        description="Revisa tu conexión y vuelve a cargarla."
        isPage
      >
        <Button icon={RotateCw} onClick={() => location.reload()}>
          Recargar
        </Button>
      </EmptyState>
    );
  }
}
