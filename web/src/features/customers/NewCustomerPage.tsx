import { type ReactNode, useEffect, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { useListName } from '@/shared/customers/useListName';
import type { Contact } from '@/shared/forms/rules';
import { PlanLimitNotice } from '@/shared/session/PlanLimitNotice';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Narrow } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { type Enrolled, NewCustomerForm } from './NewCustomerForm';

const REDIRECT_AFTER_MS = 2_000;

export default function NewCustomerPage(): ReactNode {
  const listName = useListName();
  const { business } = useWorkspace();
  const [enrolled, setEnrolled] = useState<Enrolled>();
  const [savedCount, setSavedCount] = useState(0);
  const searchTerm: string = useLocation().state?.term ?? '';
  const navigate = useNavigate();

  useEffect(() => {
    if (!enrolled) return undefined;
    const timer = setTimeout(() => navigate('/app/dashboard'), REDIRECT_AFTER_MS);
    return () => clearTimeout(timer);
  }, [enrolled, navigate]);

  return (
    <Narrow>
      <BackLink to="/app/dashboard">Volver {listName}</BackLink>
      <PageHeader title="Nuevo Cliente" description="Su teléfono será la llave de su tarjeta." />
      {enrolled ? (
        <>
          <Notice tone="success">Su tarjeta está lista. Volviendo {listName}...</Notice>
          <StampCard
            design={business.cardSettings}
            stamps={enrolled.stamps}
            holderName={enrolled.name}
          />
        </>
      ) : (
        <>
          <PlanLimitNotice />
          <NewCustomerForm
            key={savedCount}
            initial={contactFrom(savedCount === 0 ? searchTerm : '')}
            autoFocus={savedCount > 0}
            onEnrolled={setEnrolled}
            onAnother={() => setSavedCount(savedCount + 1)}
          />
        </>
      )}
    </Narrow>
  );
}

/** A search that found nobody is the start of the new customer's details. */
function contactFrom(searchTerm: string): Contact {
  const blank = { name: '', phone: '', email: '' };
  if (searchTerm.includes('@')) return { ...blank, email: searchTerm };
  return /\d/.test(searchTerm) ? { ...blank, phone: searchTerm } : { ...blank, name: searchTerm };
}
