package controller

import (
	"hash/crc32"
	"strconv"

	"k8s.io/apimachinery/pkg/types"

	"wrought.dev/wrought/internal/cluster/kube"
	"wrought.dev/wrought/internal/cluster/machine"
	"wrought.dev/wrought/internal/tinkerbell"
)

// index is the cache's one index. It finds an object by its holds, by the BMC
// that a Hardware refers to, by the owner of a BMC, and by a Workflow's targets.
const index = "keys"

// buckets are shared by the keys, since the index spends a whole map on each entry.
const buckets = 1 << 13

func referenceKey(bmc kube.Ref) string { return "refers to " + bmc.Namespace + "/" + bmc.Name }
func ownerKey(owner types.UID) string  { return "owned by " + string(owner) }

func keysOf(object *kube.Object) (keys []string) {
	for _, hold := range machine.IdentityOf(object).Keys() {
		keys = append(keys, hold.What)
	}
	switch object.Ref().Kind {
	case tinkerbell.Hardware:
		if bmc, has := tinkerbell.BMCRef(object); has {
			keys = append(keys, referenceKey(bmc))
		}
		for _, target := range tinkerbell.TargetsOf(object) {
			keys = append(keys, string(target))
		}
	case tinkerbell.Workflow:
		for _, target := range tinkerbell.Targets(object) {
			keys = append(keys, string(target))
		}
	case tinkerbell.BMC:
		if owner := machine.Controlled(object); owner != nil {
			keys = append(keys, ownerKey(owner.UID))
		}
	}
	return keys
}

func bucketOf(key string) string {
	return strconv.Itoa(int(crc32.ChecksumIEEE([]byte(key)) % buckets))
}

func bucketsOf(item any) (names []string, _ error) {
	for _, key := range *item.(cachedObject).keys() {
		names = append(names, bucketOf(key))
	}
	return names, nil
}
