const PACKAGES = "/lib/python3.14/site-packages";

// Puts files where Python finds them. Their form is that of `bundle` in bundles.py.
export function install({ FS }, data) {
  const bytes = new Uint8Array(data);
  let start = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}
