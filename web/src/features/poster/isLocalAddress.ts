const PRIVATE_IPV4 =
  /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+)+$/;
const PRIVATE_IPV6 = /^\[(::1?\]|f[cd]|fe80)/;
const LOCAL_NAME = /^[^.:]+$|\.(localhost|local|lan|home|home\.arpa|internal|test)$/;

/** Whether a link opens only on this machine or its network, and so not on a customer's data plan. */
export function isLocalAddress(link: string): boolean {
  const { hostname } = new URL(link);
  return [PRIVATE_IPV4, PRIVATE_IPV6, LOCAL_NAME].some((shape) => shape.test(hostname));
}
