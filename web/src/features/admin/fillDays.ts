const DAY_MS = 86_400_000;

interface DayViews {
  day: string;
  views: number;
}

/** The `count` days up to the latest one listed, with a zero for each that the server left out. */
export function fillDays(daily: DayViews[], count: number): DayViews[] {
  if (daily.length === 0) return [];
  const viewsByDay = new Map(daily.map(({ day, views }) => [day, views]));
  const latest = Math.max(...daily.map(({ day }) => Date.parse(day)));
  return Array.from({ length: count }, (_, index) => {
    const day = new Date(latest - (count - 1 - index) * DAY_MS).toISOString().slice(0, 10);
    return { day, views: viewsByDay.get(day) ?? 0 };
  });
}
