export const COMPARE_OPTION = {
  type: 'boolean',
  default: true,
  describe: 'Add the closed forms and the on-premise baseline; --no-compare skips them',
} as const;
