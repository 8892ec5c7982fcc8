import { readFileSync } from 'node:fs';
import { autoType, csvParse } from 'd3-dsv';

export const APPLICATIONS = ['igrep', 'kmeans', 'pagerank', 'connected-components'];

export const publishedFile = (name) => `scenarios/published/${name}.csv`;

export const published = (name) => csvParse(readFileSync(publishedFile(name), 'utf8'), autoType);

/** One of the paper's clusters, as changes to an application's scenario. */
export function cluster(onPremise, offPremise = 0, mbps = null) {
  return {
    'onPremise.vms': onPremise,
    'offPremise.vms': offPremise,
    ...(mbps ? { 'link.bandwidth': `${mbps} Mbps` } : {}),
  };
}

export const clusterOf = (row) => cluster(row.on_premise_vms, row.off_premise_vms, row.link_mbps);
