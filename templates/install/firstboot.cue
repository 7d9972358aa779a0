package install

// _prepareFirstBoot gathers in /dev/wrought/cloud what goes into the image's /etc/cloud: a
// NoCloud seed, and the network config. The first boot then needs no server.
//
// The user data is fetched and not rendered. The Cluster API provider's holds a cluster's
// keys, which would show in the Workflow. And the metadata service knows a machine by the
// installer's address, which the OS may not have.
_prepareFirstBoot: #"""
	cloud=$ROOT/dev/wrought/cloud
	seed=$cloud/wrought
	mkdir -p "$cloud/cloud.cfg.d" "$seed"
	chmod 700 "$seed"

	echo 'datasource: NoCloud' >"$cloud/ds-identify.cfg"
	cat >"$cloud/cloud.cfg.d/99_wrought.cfg" <<END
	datasource_list: [NoCloud]
	datasource:
	  NoCloud: {seedfrom: "file://$ROOT/etc/cloud/wrought/", fs_label: null}
	manage_etc_hosts: localhost
	END
	[ -z "$NETWORK_CONFIG" ] || printf %s "$NETWORK_CONFIG" >"$cloud/cloud.cfg.d/99_wrought_network.cfg"
	printf %s "$META_DATA" >"$seed/meta-data"

	echo '#include' >"$seed/vendor-data"
	add_vendor_part() {
	  cat >"$seed/$1"
	  echo "file://$ROOT/etc/cloud/wrought/$1" >>"$seed/vendor-data"
	}
	[ -z "$VENDOR_DATA" ] || printf %s "$VENDOR_DATA" | add_vendor_part vendor-data.given
	# The keys go to the default user, whom a list of other users would drop.
	! grep -q '^public-keys:' "$seed/meta-data" || add_vendor_part vendor-data.user <<'END'
	#cloud-config
	merge_how: dict(no_replace,recurse_list)+list(append)
	users: [default]
	END
	# A list in the user data, such as runcmd, would replace the vendor data's.
	add_vendor_part vendor-data.merge <<'END'
	#cloud-config-jsonp
	[{"op": "add", "path": "/merge_how", "value": "dict(no_replace,recurse_list)+list(prepend)"}]
	END

	url=${METADATA_URL:-$(tr ' ' '\n' <"$ROOT/proc/cmdline" | sed -n 's|^grpc_authority=\(.*\):[0-9]*$|http://\1:7080|p' | tail -n 1)}
	fetch() { wget -q -Y off -O - "$url/2009-04-04/$1"; }
	if [ "$(fetch meta-data/instance-id)" = "$INSTANCE_ID" ]; then
	  fetch user-data >"$seed/user-data"
	elif [ "$HAS_USER_DATA" = true ]; then
	  fail "the metadata service at '$url' does not answer for $INSTANCE_ID, so nothing is erased; check install.metadataURL and the boot interface's address"
	else
	  : >"$seed/user-data"
	fi
	"""#

// _writeFirstBoot copies that to the partition that has /etc/cloud, or to ROOT_PARTITION.
// The kernel names the partitions, so no rule for their names is needed.
_writeFirstBoot: #"""
	disk=$(basename "$(readlink "$ROOT/dev/wrought/disk")")
	mnt=$ROOT/mnt

	# udev holds a disk for a moment after it was written.
	tries=10
	until blockdev --rereadpt "$ROOT/dev/$disk"; do
	  tries=$((tries - 1))
	  [ $tries -gt 0 ] || fail "the kernel cannot read the new partitions of /dev/$disk, which is in use"
	  sleep 2
	done
	sleep 2

	set --
	for number in "$ROOT/sys/block/$disk"/*/partition; do
	  [ -e "$number" ] || continue
	  [ -z "$ROOT_PARTITION" ] || [ "$(cat "$number")" = "$ROOT_PARTITION" ] || continue
	  partition=$(basename "${number%/*}")
	  mount -t ext4,xfs -o ro "$ROOT/dev/$partition" "$mnt" 2>/dev/null || continue
	  [ ! -d "$mnt/etc/cloud" ] || set -- "$@" "$partition"
	  umount "$mnt"
	done
	[ $# -gt 0 ] || fail "/dev/$disk has no ext4 or XFS partition${ROOT_PARTITION:+ $ROOT_PARTITION} with /etc/cloud; the image must be of a whole disk, with cloud-init"
	[ $# -eq 1 ] || fail "several partitions ($*) have /etc/cloud; name one in rootPartition"

	mount -t ext4,xfs "$ROOT/dev/$1" "$mnt"
	cp -R "$ROOT/dev/wrought/cloud/." "$mnt/etc/cloud/"
	umount "$mnt"
	echo "wrote the first-boot config to /dev/$1"
	"""#
