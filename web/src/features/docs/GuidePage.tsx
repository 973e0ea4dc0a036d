import guide from '@docs/guia.md?raw';
import Markdown from 'markdown-to-jsx';
import type { ReactNode } from 'react';
import { Prose } from '@/shared/ui/layout/Prose';

/** Its pictures are of the very app that the reader has open, so they stay in the repository. */
const OPTIONS = { wrapper: null, overrides: { img: () => null } };

export default function GuidePage(): ReactNode {
  return (
    <Prose>
      <Markdown options={OPTIONS}>{guide}</Markdown>
    </Prose>
  );
}
