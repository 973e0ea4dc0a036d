import { gzipSync } from 'node:zlib';
import type { Plugin, Rolldown } from 'vite';

export interface Budget {
  page: string;
  /** The lazy modules that the page loads on top of the entry. */
  modules: string[];
  maxKilobytes: number;
}

/** Fails the build when a page's gzipped JavaScript outgrows its budget. */
export function sizeBudget(budgets: Budget[]): Plugin {
  return {
    name: 'size-budget',
    writeBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((output) => output.type === 'chunk');
      for (const { page, modules, maxKilobytes } of budgets) {
        const kilobytes = weigh(chunks, ['src/main.tsx', ...modules]) / 1000;
        const reading = `${page} loads ${kilobytes.toFixed(1)} kB of gzipped JavaScript (budget ${maxKilobytes} kB)`;
        if (kilobytes > maxKilobytes) this.error(reading);
        this.info(reading);
      }
    },
  };
}

/** The gzipped bytes of the chunks that hold these modules, and of all that they import. */
function weigh(chunks: Rolldown.OutputChunk[], modules: string[]): number {
  const loaded = new Set(modules.map((module) => chunkOf(chunks, module)));
  // A set's iterator also visits what is added on the way.
  for (const { imports } of loaded) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) loaded.add(chunk);
  }
  return [...loaded].reduce((bytes, { code }) => bytes + gzipSync(code).length, 0);
}

function chunkOf(chunks: Rolldown.OutputChunk[], module: string): Rolldown.OutputChunk {
  const chunk = chunks.find(({ moduleIds }) => moduleIds.some((id) => id.endsWith(module)));
  if (!chunk) throw new Error(`The size budget names ${module}, which is not in the build`);
  return chunk;
}
