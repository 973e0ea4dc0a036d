import { SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Link, useLocation } from 'react-router';
import { countOf } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { useApiAddress } from '@/shared/integrations/useApiAddress';
import { SearchField } from '@/shared/ui/controls/SearchField';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Prose } from '@/shared/ui/layout/Prose';
import styles from './ApiReference.module.css';
import { BodyTopic } from './BodyTopic';
import { INTRODUCTIONS } from './Introductions';
import { OperationTopic } from './OperationTopic';
import type { OpenApi } from './openApi';
import { DOCUMENT_PATH, useReferenceStore } from './referenceStore';
import { sectionsOf } from './sections';

export default function ApiReferencePage(): ReactNode {
  const { description, loader } = useReferenceStore();
  const reload = useLoad(loader);
  const address = useApiAddress();
  return (
    <div className={styles.reference}>
      <Prose>
        <h1>Referencia de la API</h1>
        <p>
          Las rutas empiezan en <code>{address}</code>. Salen del{' '}
          <a href={DOCUMENT_PATH}>documento OpenAPI</a> de este servidor, que está en inglés y sirve
          para generar un cliente.
        </p>
      </Prose>
      <Loaded remote={description} errorMessage="No se pudo cargar la referencia." onRetry={reload}>
        {(loaded) => <Reference description={loaded} />}
      </Loaded>
    </div>
  );
}

function Reference({ description }: { description: OpenApi }): ReactNode {
  const { key, hash } = useLocation();
  const visit = key + hash;
  // Following a link ends the search, which might hide where it leads.
  const [search, setSearch] = useState({ visit, typed: '' });
  const typed = search.visit === visit ? search.typed : '';
  const isSearching = typed.trim() !== '';
  const sections = useMemo(() => sectionsOf(description, typed), [description, typed]);
  const found = sections.flatMap(({ bodies, operations }) => [...bodies, ...operations]);

  // The browser looks for the fragment before the document has come.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the same link again leads there again
  useEffect(() => {
    const target = document.getElementById(hash.slice(1));
    target?.focus({ preventScroll: true });
    target?.scrollIntoView();
  }, [key, hash]);

  return (
    <>
      <SearchField
        label="Buscar en la API"
        placeholder="Una ruta, un campo o una palabra"
        value={typed}
        onChange={(event) => setSearch({ visit, typed: event.target.value })}
      />
      <p className="visually-hidden" role="status">
        {isSearching && countOf(found.length, 'resultado')}
      </p>
      {!isSearching && (
        <nav className={styles.contents} aria-label="Secciones">
          {sections.map(({ id, title }) => (
            <Link key={id} to={`#${id}`}>
              {title}
            </Link>
          ))}
        </nav>
      )}
      {found.length === 0 && (
        <EmptyState
          icon={SearchX}
          title={`No encontramos nada con «${typed.trim()}»`}
          description="Las rutas y los campos están en inglés: prueba con sales, refund o phone."
        />
      )}
      {sections.map(({ id, title, bodies, operations }) => (
        <section key={id} id={id} className={styles.section} tabIndex={-1}>
          <Prose>
            <h2>{title}</h2>
            {!isSearching && INTRODUCTIONS[id]}
          </Prose>
          {bodies.map((name) => (
            <BodyTopic key={name} name={name} />
          ))}
          {operations.map((operation) => (
            <OperationTopic key={operation.operationId} operation={operation} />
          ))}
        </section>
      ))}
    </>
  );
}
