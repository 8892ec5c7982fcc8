export const TRACE_FORMAT = 'burstsim-trace';

/** Goes up when a field is removed or changes its meaning. New fields leave it as it is. */
export const TRACE_FORMAT_VERSION = 1;
