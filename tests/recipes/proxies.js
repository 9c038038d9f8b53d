// Runs each proxy recipe in the real nginx or Caddy, with only its ports, paths and upstreams changed.

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../browser/programs.js";
import { selfSigned } from "./certificates.js";
import { read } from "./files.js";
import { freePorts, launch, newFolder, untilListening } from "./processes.js";

/** The address of a proxy in front of the recipe's. */
export const FRONT = "127.0.0.9";

async function startNginx(t, site, port) {
  const folder = newFolder();
  const ownFolders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const main = read("deploy/nginx-main.conf", {
    // One worker is the worst case, and the same on every machine.
    "worker_processes auto": "worker_processes 1",
    "/etc/nginx/": `${folder}/`,
    "http {": `http { access_log off; ${ownFolders.join(" ")}`,
  });
  mkdirSync(join(folder, "conf.d"));
  writeFileSync(join(folder, "conf.d/default.conf"), site);
  writeFileSync(join(folder, "nginx.conf"), main);
  const program = !process.env.NGINX && existsSync("/usr/sbin/nginx") ? "/usr/sbin/nginx" : findProgram("NGINX", ["nginx"]);
  const args = ["-e", "stderr", "-p", folder, "-c", "nginx.conf", "-g", "daemon off; pid nginx.pid; error_log stderr;"];
  // The limit on open files that systemd gives a service.
  await untilListening(launch(t, "/bin/sh", ["-c", 'ulimit -Sn 1024 && exec "$@"', "sh", program, ...args]), port);
}

/** `trusted` is the server's `--trusted-proxy`, as the recipe's first lines give it. */
function onThisMachine(file, start) {
  const trusted = read(file).match(/cardroom serve --trusted-proxy (\S+)/)[1];
  return { file, trusted, start };
}

const nginxSubpath = onThisMachine("deploy/nginx-subpath.conf", async (t, upstream) => {
  const [[port], { folder, ca }] = await Promise.all([freePorts(1), selfSigned()]);
  const changes = { "listen 443": `listen 127.0.0.1:${port}`, "/etc/ssl/example.org": folder, "127.0.0.1:7076": upstream };
  await startNginx(t, read(nginxSubpath.file, changes), port);
  return { site: `https://example.org:${port}/cards`, ca };
});

export const nginxSite = onThisMachine("deploy/nginx-site.conf", async (t, upstream) => {
  const [[port, plainPort], { folder, ca }] = await Promise.all([freePorts(2), selfSigned()]);
  const site = read(nginxSite.file, {
    "listen 443": `listen 127.0.0.1:${port}`,
    "listen 80": `listen 127.0.0.1:${plainPort}`,
    // The machine may have no IPv6.
    "listen [::]": "#",
    "/etc/ssl/cards.example.org": folder,
    "127.0.0.1:7076": upstream,
  });
  await startNginx(t, site, port);
  return { site: `https://cards.example.org:${port}`, ca, plainPort };
});

export const nginxCluster = {
  file: "deploy/nginx.conf",
  // As in compose.yaml, the range holds players' addresses as well as nginx's.
  trusted: "127.0.0.0/8",
  /** The first of its three nodes is down, and the other two are one server. */
  async start(t, upstream, { hasFront } = {}) {
    const [port, deadPort] = await freePorts(2);
    const site = read(this.file, {
      "listen 7076": `listen 127.0.0.1:${port}`,
      "resolver 127.0.0.11": "#",
      "node1:7076 resolve": `127.0.0.1:${deadPort}`,
      "node2:7076 resolve": upstream,
      "node3:7076 resolve": upstream,
      ...(hasFront && { "#set_real_ip_from 192.0.2.10": `set_real_ip_from ${FRONT}` }),
    });
    await startNginx(t, site, port);
    return { site: `http://cards.example.org:${port}` };
  },
};

function caddy(file, name, prefix) {
  return onThisMachine(file, async (t, upstream, { hasFront } = {}) => {
    const [[port], { folder, chain, key, ca }] = await Promise.all([freePorts(1), selfSigned()]);
    const site = read(file, {
      [`\n${name} {`]: `\nhttps://${name}:${port} {\nbind 127.0.0.1\ntls ${chain} ${key}`,
      "127.0.0.1:7076": upstream,
      ...(hasFront && { "#trusted_proxies 192.0.2.10": `trusted_proxies ${FRONT}` }),
    });
    const config = join(folder, "Caddyfile");
    // So it asks no authority for anything, and opens no other port.
    writeFileSync(config, `{\nadmin off\nauto_https off\nocsp_stapling off\ngrace_period 1ms\n}\n${site}`);
    await untilListening(launch(t, findProgram("CADDY", ["caddy"]), ["run", "--config", config], { HOME: folder }), port);
    return { site: `https://${name}:${port}${prefix}`, ca };
  });
}

const caddySite = caddy("deploy/Caddyfile", "cards.example.org", "");
const caddySubpath = caddy("deploy/Caddyfile.subpath", "example.org", "/cards");

export const SUBPATH_RECIPES = [nginxSubpath, caddySubpath];
export const RECIPES = [nginxSite, nginxCluster, caddySite, ...SUBPATH_RECIPES];
