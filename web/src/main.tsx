import '@/shared/styles/tokens.css';
import '@/shared/styles/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { refreshOnReturn } from '@/shared/live/refresh';
import { guardAgainstSecondTaps } from '@/shared/writes/secondTap';
import { resumeWrites } from '@/shared/writes/write';
import { App } from './app/App';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root element');

guardAgainstSecondTaps();
refreshOnReturn();
resumeWrites();

createRoot(root).render(
  <StrictMode>
    <BrowserRouter>
      <App />
    </BrowserRouter>
  </StrictMode>,
);
