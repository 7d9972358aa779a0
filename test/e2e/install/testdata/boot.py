"""Has cloud-init read and merge a made-up machine's config, and prints the result.

It runs none of cloud-init's modules, and writes only under the machine's root.
"""
import glob
import json
import logging
import sys

from cloudinit import dmi, helpers, sources, stages, util
from cloudinit.config.modules import Modules
from cloudinit.distros import ug_util

root = sys.argv[1]
warnings = []
handler = logging.Handler(logging.WARNING)
handler.emit = lambda record: warnings.append(record.getMessage())
logging.getLogger().addHandler(handler)

# Nothing of the machine that runs the test may count.
dmi.read_dmi_data = lambda key: None
util.get_cmdline = lambda: ""
make_paths = helpers.Paths.__init__
helpers.Paths.__init__ = lambda self, path_cfgs, ds=None: make_paths(
    self, {"cloud_dir": root + "/var/lib/cloud", "run_dir": root + "/run"}, ds
)
image = {
    "users": ["default"],
    "vendor_data": {"enabled": True},
    "system_info": {"distro": "debian", "default_user": {"name": "debian"}},
}
stages.fetch_base_config = lambda *args, **kwargs: util.mergemanydict(
    [util.read_conf_with_confd(root + "/etc/cloud/cloud.cfg"), image]
)

init = stages.Init(ds_deps=[sources.DEP_FILESYSTEM])
util.ensure_dirs([root + "/run", root + "/var/lib/cloud/data"])
init.fetch()
init.instancify()
init.update()
init.consume_data()
cfg, cloud = Modules(init).cfg, init.cloudify()
if warnings:
    sys.exit("\n".join(warnings))

print(json.dumps({
    "id": cloud.get_instance_id(),
    "hostname": util.get_hostname_fqdn(cfg, cloud).hostname,
    "users": sorted(ug_util.normalize_users_groups(cfg, cloud.distro)[0]),
    "keys": cloud.get_public_ssh_keys() + cfg.get("ssh_authorized_keys", []) or None,
    "scripts": [open(path).read() for path in glob.glob(root + "/var/lib/cloud/instance/scripts/vendor/*")] or None,
    "files": [file["content"] for file in cfg.get("write_files", [])] or None,
    "runcmd": cfg.get("runcmd"),
    "timezone": cfg.get("timezone"),
    "network": cfg.get("network"),
}))
