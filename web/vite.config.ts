import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { compression } from 'vite-plugin-compression2';

const server = { target: 'http://127.0.0.1:8080', changeOrigin: false };

export default defineConfig({
  plugins: [react(), compression({ algorithms: ['gzip', 'brotliCompress'] })],
  resolve: { tsconfigPaths: true },
  build: {
    target: ['safari15', 'chrome90'],
    // The Content-Security-Policy allows no font from a data: address.
    assetsInlineLimit: 0,
    cssCodeSplit: false,
  },
  server: { proxy: { '/api': server, '/healthz': server, '/readyz': server } },
});
