# Programs that manage disks, services, processes and the network.
version: 1
programs:
  mkfs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.xfs mkfs.btrfs mkfs.vfat mkfs.fat mkfs.msdos mkfs.exfat mkfs.ntfs mkfs.f2fs mkfs.minix mkfs.hfsplus mkfs.bcachefs mke2fs mkdosfs mkntfs mkswap newfs newfs_apfs newfs_hfs newfs_msdos newfs_exfat:
    options: [-t --type, -L --label, -U --uuid, -b, -O, -E]
    does: [{ write: all }]
  wipefs:
    abbreviations: true
    flags: [-a --all, -f --force, -n --no-act, -q --quiet]
    options: [-o --offset, -t --types, -O --output]
    does: [{ write: all, if: [-a, -o], unless: -n }]
  blkdiscard nwipe scrub: { options: [-o --offset, -l --length, -p --step], does: [{ write: all }] }
  fdisk gdisk cfdisk cgdisk: { flags: [-l --list, -x --list-details, -s --getsz], does: [{ write: all, unless: [-l, -x, -s] }] }
  sfdisk:
    flags: [-l --list, -d --dump, -J --json, -F --list-free, -s --show-size, -V --verify, -n --no-act, -g --show-geometry, --delete]
    does: [{ write: 1, unless: [-l, -d, -J, -F, -s, -V, -n, -g] }]
  sgdisk:
    flags: [-Z --zap-all, -z --zap, -o --clear, -g --mbrtogpt, -G --randomize-guids, -p --print, -P --pretend]
    options: [-d --delete, -n --new, -N --largest-new, -t --typecode, -c --change-name, -l --load-backup, -b --backup, -i --info, -R --replicate, -A --attributes, -a --set-alignment, -u --partition-guid, -U --disk-guid]
    does: [{ write: [all, -R], if: [-Z, -z, -o, -g, -G, -d, -n, -N, -t, -c, -l, -R], unless: -P }]
  badblocks: { flags: [-w, -n, -s, -v, -f], options: [-b, -c, -o, -t, -p], does: [{ write: 1, if: -w }] }
  parted: { flags: [-s --script, -l --list, -m --machine], options: [-a --align] }
  diskutil: { partial: true, fold_case: true }
  cryptsetup: { partial: true, flags: [-q --batch-mode], options: [-d --key-file, -c --cipher, -M --type] }
  zfs zpool: { flags: [-n, -r, -R, -f, -v] }
  mount: { flags: [-a --all, -l, -B --bind, -r --read-only], options: [-t --types, -o --options] }

  systemctl:
    flags: [--user, --system, --now, -f --force, -q --quiet, -a --all, --no-pager, --no-block, --dry-run]
    options: [-t --type, -p --property, -s --signal, -H --host, -M --machine, -n --lines, -o --output, --state, --root]
  journalctl: { options: [-u --unit, -n --lines, -p --priority, -o --output, -S --since, -U --until, --vacuum-size, --vacuum-time, --vacuum-files] }
  shutdown: { flags: [-c, -k, -h, -r --reboot, -P --poweroff, -H --halt, --show] }
  crontab: { flags: [-l, -r, -e, -i, -T, -V], options: [-u] }
  kill: { flags: [-l -L --list], options: [-s -n --signal] }
  pkill pgrep:
    flags: [-f --full, -x --exact, -v --inverse, -i --ignore-case, -n --newest, -o --oldest]
    options: [-u --euid, -U --uid, -g --pgroup, -G --group, -P --parent, -s --session, -t --terminal, -F --pidfile, -O --older, --signal]
  killall: { flags: [-r --regexp, -q --quiet, -w --wait], options: [-u --user, -s --signal, -n --ns, -o --older-than, -y --younger-than, -Z --context] }
  sysctl: { flags: [-w --write, -a --all, -n --values, -p --load, --system] }
  iptables ip6tables iptables-nft iptables-legacy ebtables arptables:
    flags: [-F --flush, -X --delete-chain, -L --list, -S --list-rules, -Z --zero, -n --numeric, -v --verbose]
    options: [-t --table, -A --append, -I --insert, -D --delete, -R --replace, -P --policy, -C --check, -j --jump, -p --protocol, -s --source, -d --destination, -m --match]
  ufw: { flags: [--force, --dry-run] }
  ip:
    style: single-dash
    options: [-n -netns, -f -family]
    commands:
      link lin li l: &changes { commands: { delete delet dele del de d: {}, flush flus flu fl f: {}, set se: {} } }
      address addres addre addr add ad a: *changes
      route rout rou ro r: *changes
      rule rul ru: *changes
      netns: { commands: { exec: { options_end: 1, does: [{ exec: 2.. }] } } }

  # A package's install scripts are code.
  dpkg: { flags: [-i --install], does: [{ script: 1, language: other, if: -i }] }
  rpm: { flags: [-i --install, -U --upgrade, -q --query, -e --erase, -v, -h], does: [{ script: 1, language: other, if: [-i, -U], unless: -q }] }
  installer: { style: single-dash, options: [-pkg -package, -target], does: [{ script: -pkg, language: other }] }
  brew: { commands: { shellenv: { does: [{ prints: settings }] } } }

  usermod useradd: { flags: [-a --append, -L --lock, -m], options: [-G --groups, -g --gid, -u --uid, -s --shell, -p --password, -d --home] }
  pacman: { flags: [-R --remove, -S --sync, -Q --query, -c --cascade, -d --nodeps, -s, -n, -u, -y] }
  fdupes jdupes: { flags: [-d --delete, -r --recurse, -N --noprompt --no-prompt, -S --size, -q --quiet] }
  taskkill: { fold_case: true }
  adb:
    leading: true
    options: [-s, -t, -H, -P, -L]
    commands:
      shell exec-out: { flags: [-n, -t, -T, -x], options_end: 1, does: [{ code: all, remote: true }] }
      uninstall: { flags: [-k] }
