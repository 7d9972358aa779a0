package install

// _findDisk links /dev/wrought/disk to the one disk that has SERIAL and WWN, or to
// DEVICE if neither is given. Otherwise it fails, and leaves no link. OTHER_DISKS has the
// serials and WWNs of the disks to spare, one to a line.
//
// It asks the kernel and not /dev/disk/by-id, where two disks with one serial have one link.
_findDisk: #"""
	rm -rf "$ROOT/dev/wrought"

	# Tools differ in case, in padding, and in whether a space is an underscore.
	plain() { tr -d '\000' | tr 'A-Z\t\n ' 'a-z___' | sed 's/__*/_/g; s/^_//; s/_$//'; }
	plain_wwn() { plain | sed -E 's/^(0x|naa\.|eui\.)//'; }
	# virtio, then NVMe and MMC, then SCSI and SATA, whose page has a header of four bytes.
	serial_of() { { cat "$1/serial" || cat "$1/device/serial" || tail -c +5 "$1/device/vpd_pg80"; } 2>/dev/null | plain; }
	wwn_of() { { cat "$1/wwid" || cat "$1/device/wwid"; } 2>/dev/null | plain_wwn; }

	want_serial=$(printf %s "$SERIAL" | plain)
	want_wwn=$(printf %s "$WWN" | plain_wwn)
	[ -z "$SERIAL" ] || [ -n "$want_serial" ] || fail "the serial $SERIAL names no disk, so nothing is erased"
	set --
	for disk in "$ROOT"/sys/block/*; do
	  name=${disk##*/}
	  # Each path to an NVMe disk is listed too, and has no device.
	  [ -e "$ROOT/dev/$name" ] || continue
	  serial=$(serial_of "$disk")
	  wwn=$(wwn_of "$disk")
	  [ ! -e "$disk/device" ] || printf '/dev/%s: serial %s, WWN %s\n' "$name" "${serial:-unknown}" "${wwn:-unknown}"
	  [ -z "$SERIAL" ] || [ "$serial" = "$want_serial" ] || continue
	  [ -z "$WWN" ] || [ "$wwn" = "$want_wwn" ] || continue
	  [ -n "$SERIAL$WWN" ] || [ "$ROOT$DEVICE" -ef "$ROOT/dev/$name" ] || continue
	  set -- "$@" "$name"
	done

	wanted="${SERIAL:+ the serial $SERIAL}${SERIAL:+${WWN:+ and}}${WWN:+ the WWN $WWN}"
	[ $# -gt 0 ] || fail "no disk has${wanted:- the path $DEVICE}, so nothing is erased"
	[ $# -eq 1 ] || fail "several disks ($*) have$wanted, so nothing is erased"

	# A path may lead to another disk after each boot.
	[ -n "$wanted" ] || printf '%s\n' "$OTHER_DISKS" | while read -r other; do
	  [ -n "$other" ] || continue
	  if [ "$(printf %s "$other" | plain)" = "$(serial_of "$ROOT/sys/block/$1")" ] ||
	    [ "$(printf %s "$other" | plain_wwn)" = "$(wwn_of "$ROOT/sys/block/$1")" ]; then
	    fail "$DEVICE is the machine's other disk $other, so nothing is erased; give the install disk a serial or a wwn"
	  fi
	done

	mkdir "$ROOT/dev/wrought"
	ln -s "../$1" "$ROOT/dev/wrought/disk"
	echo "installing to /dev/$1"
	"""#
