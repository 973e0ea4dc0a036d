import type { ReactNode } from 'react';
import { TextField } from '../controls/Field';
import { Actions, Stack } from '../layout/Layout';
import { CopyLinkButton } from './CopyButton';

interface ShareLinkProps {
  label: string;
  link: string;
  hint?: string;
  /** Further actions, beside the copy button. */
  children?: ReactNode;
}

export function ShareLink({ label, link, hint, children }: ShareLinkProps): ReactNode {
  return (
    <Stack>
      <TextField
        label={label}
        hint={hint}
        value={link}
        readOnly
        onFocus={(event) => event.target.select()}
      />
      <Actions>
        <CopyLinkButton link={link} />
        {children}
      </Actions>
    </Stack>
  );
}
