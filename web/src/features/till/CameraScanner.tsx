import jsQR from 'jsqr';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import styles from './TillPage.module.css';

const READ_EVERY_MS = 150;
/** Enough for a code held up to the camera, and little enough for a cheap phone to keep up. */
const FRAME_WIDTH = 640;

export default function CameraScanner({ onRead }: { onRead: (text: string) => void }): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const [isRefused, setIsRefused] = useState(false);
  const report = useEffectEvent(onRead);

  useEffect(() => {
    const canvas = document.createElement('canvas');
    const camera = navigator.mediaDevices
      .getUserMedia({ video: { facingMode: 'environment' } })
      .then(
        (stream) => {
          if (video.current) video.current.srcObject = stream;
          return stream;
        },
        () => setIsRefused(true),
      );
    const timer = setInterval(() => {
      const text = video.current && readCode(video.current, canvas);
      if (text) report(text);
    }, READ_EVERY_MS);

    return () => {
      clearInterval(timer);
      camera.then((stream) => {
        for (const track of stream?.getTracks() ?? []) track.stop();
      });
    };
  }, []);

  if (isRefused) {
    return (
      <Notice tone="alert">
        No pudimos usar la cámara. Dale permiso en los ajustes del navegador, o escribe el teléfono.
      </Notice>
    );
  }
  return (
    <>
      <video ref={video} className={styles.camera} aria-label="Cámara" autoPlay muted playsInline />
      <Note>Apunta al código QR en el celular del cliente.</Note>
    </>
  );
}

function readCode(video: HTMLVideoElement, canvas: HTMLCanvasElement): string | undefined {
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context || video.videoWidth === 0) return undefined;
  canvas.width = FRAME_WIDTH;
  canvas.height = Math.round((FRAME_WIDTH * video.videoHeight) / video.videoWidth);
  context.drawImage(video, 0, 0, canvas.width, canvas.height);
  const { data, width, height } = context.getImageData(0, 0, canvas.width, canvas.height);
  return jsQR(data, width, height, { inversionAttempts: 'dontInvert' })?.data;
}
