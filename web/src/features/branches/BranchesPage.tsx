import type { ReactNode } from 'react';
import { Columns, Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { BranchesPanel } from './BranchesPanel';
import { StaffPanel } from './StaffPanel';
import { TillsPanel } from './TillsPanel';

export default function BranchesPage(): ReactNode {
  return (
    <Stack gap="wide">
      <PageHeader
        title="Sucursales y cajas"
        description="Usa solo lo que te sirva: cada parte funciona sin las demás."
      />
      <Columns>
        <Stack gap="wide">
          <BranchesPanel />
          <TillsPanel />
        </Stack>
        <StaffPanel />
      </Columns>
    </Stack>
  );
}
