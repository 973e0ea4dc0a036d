import { useState } from 'react';

interface Picture {
  src: string;
  onError: () => void;
}

/** The props of an `img`, or nothing once its address has failed, so that something can stand in. */
export function usePicture(url: string | null | undefined): Picture | undefined {
  const [brokenUrl, setBrokenUrl] = useState('');
  return url && url !== brokenUrl ? { src: url, onError: () => setBrokenUrl(url) } : undefined;
}
