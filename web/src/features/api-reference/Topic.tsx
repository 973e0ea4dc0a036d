import { ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { Actions } from '@/shared/ui/layout/Layout';
import { CopyLinkButton } from '@/shared/ui/sharing/CopyButton';
import styles from './ApiReference.module.css';
import { Described } from './Described';

interface TopicProps {
  /** Its fragment. An address that has it opens it. */
  id: string;
  title: ReactNode;
  summary: string | undefined;
  children: ReactNode;
}

/** One operation or body, folded until it is asked for. */
export function Topic({ id, title, summary, children }: TopicProps): ReactNode {
  const { pathname, hash } = useLocation();
  const isLinked = hash === `#${id}`;
  const [isOpen, setIsOpen] = useState(isLinked);
  useEffect(() => {
    if (isLinked) setIsOpen(true);
  }, [isLinked]);

  return (
    <article id={id} className={styles.topic} tabIndex={-1}>
      <h3>
        <button type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          <span>
            <code className={styles.name}>{title}</code> <Described text={summary} />
          </span>
          <ChevronRight size={18} />
        </button>
      </h3>
      {isOpen && (
        <div className={styles.details}>
          {children}
          <Actions>
            <CopyLinkButton link={`${location.origin}${pathname}#${id}`} />
          </Actions>
        </div>
      )}
    </article>
  );
}
