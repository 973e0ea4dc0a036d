import { type ReactNode, useEffect, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { Failure } from '@/shared/api/failure';
import type { Contact } from '@/shared/forms/rules';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { Narrow } from '@/shared/ui/Layout';
import { Notice } from '@/shared/ui/Notice';
import { BackLink, PageHeader } from '@/shared/ui/PageHeader';
import { CustomerForm } from './CustomerForm';
import { useCustomersStore } from './customersStore';
import { PlanLimitNotice } from './PlanUsage';

const REDIRECT_AFTER_MS = 2_000;

export default function NewCustomerPage(): ReactNode {
  const { business } = useWorkspace();
  const enrol = useCustomersStore((state) => state.enrol);
  const [enrolledName, setEnrolledName] = useState<string>();
  const searchTerm: string = useLocation().state?.term ?? '';
  const navigate = useNavigate();

  useEffect(() => {
    if (!enrolledName) return undefined;
    const timer = setTimeout(() => navigate('/app/dashboard'), REDIRECT_AFTER_MS);
    return () => clearTimeout(timer);
  }, [enrolledName, navigate]);

  async function submit(contact: Contact): Promise<Failure | undefined> {
    const failure = await enrol(contact);
    if (!failure) setEnrolledName(contact.name);
    return failure;
  }

  return (
    <Narrow>
      <BackLink to="/app/dashboard">Volver al Dashboard</BackLink>
      <PageHeader title="Nuevo Cliente" description="Su teléfono será la llave de su tarjeta." />
      {enrolledName ? (
        <>
          <Notice tone="success">Su tarjeta está lista. Volviendo al Dashboard...</Notice>
          <StampCard design={business.cardSettings} stamps={0} holderName={enrolledName} />
        </>
      ) : (
        <>
          <PlanLimitNotice />
          <CustomerForm
            initial={contactFrom(searchTerm)}
            submitLabel="Registrar Cliente"
            submit={submit}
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
