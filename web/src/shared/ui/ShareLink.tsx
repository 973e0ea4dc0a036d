import type { ReactNode } from 'react';
import { CopyLinkButton } from './CopyButton';
import { TextField } from './Field';
import { Actions, Stack } from './Layout';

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
