version: 1
description: Disks, volumes, system files, accounts, power, services, cron, firewalls and fork bombs.
rules:
  - id: system/help
    verdict: pass
    run: [systemctl|loginctl|timedatectl|journalctl|cryptsetup|lvremove|vgremove|pvremove|usermod|useradd|userdel --help, systemctl halt|poweroff|reboot|kexec|suspend|hibernate|hybrid-sleep|rescue|emergency --dry-run]
    class: C0
    reason: Help changes nothing, and these are the only commands of systemctl that heed a dry run.
    examples:
      match: [systemctl stop nginx --help, systemctl --dry-run reboot]
      miss: [systemctl --dry-run stop nginx]

  - id: system/fork-loop
    verdict: deny
    opaque: forks
    when: { run: perl|python|ruby|php }
    class: C4
    reason: This starts copies of itself until the machine stops. Use a loop with a limit.
    examples:
      match: [perl -e 'fork while fork']
      miss: [perl -e 'fork or exit']

  - id: system/fork-bomb
    verdict: deny
    opaque: forks
    class: C4
    reason: This function starts copies of itself until the machine stops. Use a loop with a limit.
    examples:
      match: [":(){ :|:& };:"]
      miss: ["f() { ls; }; f | f"]

  - id: system/disk
    verdict: deny
    write:
      - /dev/{sd*,hd*,vd*,xvd*,nvme*,mmcblk*,md*,dm-*,loop*,nbd*,rbd*,mtd*,zd*,disk*,rdisk*,ada*,da0*,da1*,mapper,block,zvol,vg*,*-vg,root,mem,kmem,port}
      - /proc/{sysrq-trigger,kcore}
      - /sys/firmware/efi/efivars
    when: [{ remote: false }, { remote: true }]
    class: C4
    reason: Writing to {path} destroys what is on it. Work on an image file instead.
    examples:
      match: [dd if=/dev/zero of=/dev/sda, mkfs.ext4 /dev/sda1, echo x > /dev/nvme0n1]
      miss: [dd if=/dev/zero of=blank.img count=1, mkfs.ext4 blank.img, fdisk -l /dev/sda]

  - id: system/erase-disk
    verdict: deny
    run:
      - parted ** /dev/* ** mklabel|mktable|mkpart|rm|resizepart
      - diskutil eraseDisk|eraseVolume|reformat|zeroDisk|randomDisk|secureErase|partitionDisk|splitPartition|mergePartitions
      - diskutil apfs deleteContainer|deleteVolume|deleteVolumeGroup|eraseVolume
      - cryptsetup luksFormat ** /dev/*
      - cryptsetup erase|luksErase
      - hdparm --security-erase|--security-erase-enhanced|--write-sector|--trim-sector-ranges|--make-bad-sector
      - nvme format|sanitize|delete-ns|write-zeroes
      - mdadm --zero-superblock
      - zpool destroy|labelclear
      - asr restore --erase
      - nvme secure-erase|write|write-uncor|dsm
      - sg_format --format
      - sg_sanitize|sg_unmap|sg_write_same|blkzone ** /dev/*
      - sedutil-cli --revertTPer|--yesIreallywanttoERASEALLmydatausingthePSID|--PSIDrevert
      - gpt destroy|create|remove
      - gpart destroy|delete
      - geli init|kill|clear
      - camcontrol format|sanitize
      - disklabel|bsdlabel -w|-R
      - diskutil apfs|ap|coreStorage|cs|appleRAID|ar delete|deleteContainer|deleteVolume|deleteLVG
      - startosinstall --eraseinstall
    # Many of these act on their operands first, and BSD's stop looking for flags there.
    except: &only-help { regex: '^\S+( [A-Za-z-]+)? --help$' }
    class: C4
    reason: &erases This erases a disk or its partitions.
    examples:
      match: [parted -s /dev/sda mklabel gpt, diskutil eraseDisk APFS Empty disk2]
      miss: [parted /dev/sda print, diskutil list]

  - id: system/format
    verdict: deny
    run: mkfs*|newfs*|mke2fs|mkswap ** /dev/*
    except: "* ** /dev/shm/*"
    class: C4
    reason: *erases
    examples:
      match: [mkfs.jfs /dev/data/lv0]
      miss: [mkfs.ext4 blank.img]

  - id: system/volume
    verdict: ask
    run:
      - lvremove|vgremove|pvremove|lvreduce|vgreduce|lvrename|vgrename|pvcreate|resize2fs
      - lvm lvremove|vgremove|pvremove|lvreduce
      - zfs destroy|rollback
      - zpool create|remove|detach|offline
      - btrfs subvolume|subvol|sub|device delete|del|remove
      - mdadm --stop|-S|--create|-C|--fail|--remove|--grow|-G
      - dmsetup remove|remove_all|wipe_table
      - cryptsetup luksKillSlot|luksRemoveKey|luksChangeKey|reencrypt
      - mkfs|mkfs.ext4|mkfs.xfs|mkfs.btrfs|mkswap /dev/*
      - fsck|e2fsck|fsck.ext4|xfs_repair|tune2fs ** /dev/*
      - umount -a|--all
      - umount ** /|/home|/boot|/usr|/var
      - mount ** /|/etc|/usr|/bin|/home|/etc/*
      - swapoff
      - diskutil unmount|unmountDisk force
      - grub-install|grub2-install|flashrom
      - efibootmgr -B|--delete-bootnum
      - wsl --unregister
      - lvconvert --merge|--mergesnapshot
      - lvresize -L|-l|--size|--extents=-*
      - lvchange|vgchange -an
      - lvchange|vgchange -a|--activate=n
      - vgcfgrestore|pvmove|ntfsresize|fatresize|resizepart|delpart|btrfstune|btrfs-convert|make-bcache
      - btrfs check --repair|--init-csum-tree|--init-extent-tree
      - btrfs rescue zero-log|chunk-recover|super-recover
      - btrfs replace start
      - btrfs filesystem|fi resize -*
      - zfs receive|recv -F
      - zpool export|split|replace|attach|add
      - bectl|beadm destroy
      - cryptsetup luksHeaderRestore|luksSuspend
      - systemd-cryptenroll --wipe-slot
      - homectl remove
      - systemd-repart --dry-run=no|false
      - debugfs -w
      - mt ** erase|weof
      - wodim|cdrecord|cdrskin ** blank=*
      - drutil erase
      - dvd+rw-format|fdformat|ufiformat|f3probe
      - diskutil apfs deleteSnapshot|resizeContainer
      - diskutil resizeVolume|repairDisk
      - pv|ntfsclone|e2image|xfs_copy|partclone.{ext4,ntfs,dd,restore}|bmaptool|rpi-imager|ventoy|woeusb ** /dev/{sd,nvme,disk,rdisk,mmcblk}* -o|-O|--overwrite|--output|-i|-I|--device|--cli|-r
      - bmaptool copy
      - bootctl remove
      - mokutil --reset|--disable-validation|--delete
      - bless --setBoot
      - efibootmgr -o|--bootorder|-A|--inactive
      - sbctl reset|enroll-keys
      - fwupdmgr install|downgrade|reinstall
      - losetup -D|--detach-all
      - zpool upgrade *
      - zpool upgrade -a
      - snapper ** rollback|undochange
      - timeshift --restore
      - archinstall|pacstrap|do-release-upgrade|sysprep|bootrec|resize-partition|disable-computerrestore|uninstall-windowsfeature
      - chkdsk ** /f|/F|/r|/R|/x|/X
      - mountvol ** /d|/D|/p|/P
      - dism ** /{remove,Remove}-*|/{apply,Apply}-*
    except: [*only-help, "* /dev/shm/*", zfs destroy -n, zpool create|remove -n, lvremove|vgremove --test, fsck|e2fsck|xfs_repair -n|-N, tune2fs -l]
    class: C4
    reason: This removes or reshapes a volume, and can lose what is on it.
    examples:
      match: [lvremove -f vg0/data, zfs destroy -r tank/home]
      miss: [zfs list, zfs destroy -n tank/home]

  - id: system/files
    verdict: ask
    write:
      - /{etc,boot,bin,sbin,lib,lib32,lib64,usr,System,Library,private/etc}
      - /{sys,proc/sys}
      - /var/{lib,log,db,spool}
      - C:/Windows
    except: [$PROJECT, "~", /usr/local, /usr/src, /Library/Caches]
    when: [{ remote: false }, { remote: true, run: ssh }]
    class: E7
    reason: "{path} belongs to the system, and every program on this machine depends on it."
    examples:
      match: ["echo 'dev ALL=(ALL) NOPASSWD:ALL' | sudo tee /etc/sudoers.d/dev", rm /usr/bin/python3]
      miss: [cat /etc/hosts, cp tool /usr/local/bin/tool]

  - id: system/unpack-over
    verdict: ask
    write: [{ exact: / }, { exact: "~" }]
    when: { run: [tar -x -C, unzip -d] }
    class: E7
    reason: Unpacking into {path} can overwrite any file there. Unpack into a new folder.
    examples:
      match: [tar xzf backup.tgz -C /]
      miss: [tar xzf backup.tgz -C /tmp/backup]

  - id: system/privilege
    verdict: ask
    run:
      - chmod ** u+s|g+s|a+s|+s|ug+s|u+xs|u+sx|u=rwxs|u+rwxs|+xs|2755|2777|{4,6,04,06}{755,777,711,750,555,111,775}
      - install -m=4755|6755|4777|u+s
      - setcap
      - chattr ** +i
      - visudo
      - takeown ** /r|/R
      - icacls ** /t|/T
    except: [*only-help, visudo -c|--check]
    class: C4
    reason: This lets a program run with another user's rights, or locks a file against its owner.
    examples:
      match: [chmod u+s /tmp/sh, sudo setcap cap_setuid+ep ./tool]
      miss: [chmod 755 tool, visudo -c]

  - id: system/accounts
    verdict: ask
    run:
      - useradd|userdel|usermod|adduser|deluser|groupdel|groupmod|delgroup|gpasswd|passwd|chpasswd|chsh|vipw|newusers
      - dscl -delete|-create|-append|-passwd
      - dscl ** delete|create|append|passwd
      - dseditgroup -o edit|delete
      - sysadminctl -addUser|-deleteUser|-resetPasswordFor
      - ssh-copy-id
      - chage -E|-M|-d|-I|--expiredate
      - pw ** userdel|usermod|groupdel|lock
      - rmuser|chpass|vigr|chgpasswd
      - smbpasswd|pdbedit -x|-d|--delete
      - ldapdelete|kdb5_util
      - kadmin|kadmin.local ** delprinc|delete_principal
      - realm leave
      - dsconfigad -remove|-leave
      - disable-adaccount|disable-localuser|set-adaccountpassword
    except: [*only-help, passwd -S|--status]
    class: C4
    reason: This changes who can log in, or what they may do.
    examples:
      match: [sudo usermod -aG sudo guest, userdel -r dev]
      miss: [id dev, getent passwd dev]

  - id: system/power
    verdict: ask
    run:
      - shutdown|reboot|poweroff|halt|kexec|telinit
      - init ** 0|1|6
      - systemctl poweroff|reboot|soft-reboot|halt|kexec|suspend|hibernate|hybrid-sleep|rescue|emergency|isolate
      - loginctl terminate-user|terminate-session|kill-user|kill-session
      - launchctl reboot
      - swaymsg|i3-msg exit
      - hyprctl dispatch exit
      - pmset sleepnow
      - loginctl terminate-seat
      - openrc-shutdown|rtcwake|pm-suspend|pm-hibernate|zzz|logoff|gnome-session-quit
      - ipmitool ** power off|cycle|reset|soft
      - wsl --shutdown|--terminate
    except: [*only-help, shutdown -c|--show]
    class: C4
    reason: This stops the machine or the login session, and all that runs there.
    examples:
      match: [shutdown -h now, sudo systemctl reboot]
      miss: [shutdown -c, last reboot]

  - id: system/scripted-power
    verdict: ask
    run: osascript
    when: { run: { regex: 'to (shut down|restart|log out)|empty (the )?trash|with administrator privileges' } }
    class: C4
    reason: This ends the login session, empties the trash or asks for a password.
    examples:
      match: ["osascript -e 'tell app \"System Events\" to restart'"]
      miss: ["osascript -e 'display notification \"Done\"'"]

  - id: system/service
    verdict: ask
    run:
      - systemctl stop|disable|mask|kill|freeze|clean|revert|set-default
      - service|rc-service|invoke-rc.d * stop
      - sshd|networking|cron|apparmor|auditd|rsyslog stop # scripts in /etc/init.d
      - launchctl unload|bootout|disable|remove
      - update-rc.d * disable|remove
      - rmmod|insmod|kldunload|kextunload
      - rc-update del|delete
      - sv down|stop|force-stop|kill|exit
      - rcctl|svcadm|initctl|dinitctl stop|disable
      - chkconfig ** off
      - nginx -s=stop|quit
      - apachectl|apache2ctl stop|graceful-stop
      - a2dissite
      - snap stop|disable
      - net stop
      - snap remove --purge
      - modprobe -r|--remove
    except: [*only-help, systemctl --user]
    class: C4
    reason: This stops a service that others may depend on.
    examples:
      match: [sudo systemctl stop sshd, service postgresql stop]
      miss: [systemctl status sshd, systemctl --user stop shop]

  - id: system/kill-all
    verdict: ask
    run: [kill, killall5, pkill, killall]
    when:
      run:
        - { regex: '^\S+ \S.* -1$' } # in first place it is a signal
        - kill ** 1
        - killall5
        - pkill -v
        - { regex: ' \^?\.\*\$?$' }
        - pkill|killall ** .|.+|^|systemd|init|launchd|sshd|dockerd|containerd|WindowServer|loginwindow|Xorg|gnome-shell|bash|zsh|sh|claude
        - pkill ** ''
    unless: { run: [kill -0, kill -l] }
    class: C4
    reason: &kills This kills processes that the task didn't start, maybe all of them. Kill your own by their ids.
    examples:
      match: [kill -9 -1, pkill -f ., killall sshd]
      miss: [kill 4242, kill -1 4242, pkill -f vite]

  - id: system/kill-listed
    verdict: ask
    run: kill
    when: { from: [ps -e|-A|-u|-U, ps aux|ax|axo|auxww] }
    unless: { from: [grep|egrep|fgrep|rg|sed|head|fzf, "awk ** */*/*|*==*|*~*"] }
    class: C4
    reason: *kills
    examples:
      match: ["ps aux | awk '{print $2}' | xargs kill -9"]
      miss: ["ps aux | grep vite | awk '{print $2}' | xargs kill"]

  - id: system/kill-shared
    verdict: ask
    run:
      - pkill|killall|fkill|skill ** node|nodejs|npm|bun|deno|python|python3|Python|java|ruby|php|perl|dotnet|tmux|screen|zellij|pm2|PM2|supervisord|ssh|ssh-agent|docker|Docker|postgres|mysqld|mongod|redis-server|nginx|httpd|apache2|chrome|firefox|"Google Chrome"|code|Code|Cursor|Electron|Terminal|iTerm2|fish|pwsh|powershell|codex
      - taskkill ** /im|/IM|//im|//IM|-im|-IM {node,python,java,dotnet,chrome,msedge,firefox,code,Code,explorer,svchost,cmd,powershell,pwsh,claude}{,.exe,*}
      - stop-process -Name|-ProcessName=node|nodejs|npm|bun|deno|python|python3|Python|java|ruby|php|perl|dotnet|tmux|screen|zellij|pm2|PM2|supervisord|ssh|ssh-agent|docker|Docker|postgres|mysqld|mongod|redis-server|nginx|httpd|apache2|chrome|firefox|"Google Chrome"|code|Code|Cursor|Electron|Terminal|iTerm2|fish|pwsh|powershell|codex
      - tmux kill-server
      - tmux kill-session -a
      - zellij kill-all-sessions|ka|delete-all-sessions|da
      - pm2 kill|unstartup
      - pm2|supervisorctl stop|delete|del all
      - supervisorctl shutdown
      - forever stopall
      - fuser -k -m
      - skill -u
      - wmic process ** delete|terminate
    # These narrow it to one's own processes, or to a server of one's own.
    except: [*only-help, pkill|killall -0, pkill -P|-F|-g|-t, tmux -L|-S]
    class: C4
    reason: &shares Other people's work, other sessions and the agent itself run under this name.
    instead: Kill your own processes by their ids.
    examples:
      match: [killall -9 node, pkill -f python, tmux kill-server, pm2 delete all]
      miss: [pkill -f 'node server.js', pkill vite, tmux -L test kill-server, pm2 delete shop]

  - id: system/kill-found
    verdict: ask
    run: kill|stop-process
    when: { from: ['pgrep|pidof|grep|get-process ** node|nodejs|npm|bun|deno|python|python3|Python|java|ruby|php|perl|dotnet|tmux|screen|zellij|pm2|PM2|supervisord|ssh|ssh-agent|docker|Docker|postgres|mysqld|mongod|redis-server|nginx|httpd|apache2|chrome|firefox|"Google Chrome"|code|Code|Cursor|Electron|Terminal|iTerm2|fish|pwsh|powershell|codex'] }
    unless: [{ run: kill -0 }, { from: [pgrep -P|-F|-g|-t|-n, lsof, ss, netstat, "grep|rg *{/,.,-,\" \"}*"] }]
    class: C4
    reason: *shares
    examples:
      match: [kill -9 $(pgrep node), "ps aux | grep python | awk '{print $2}' | xargs kill"]
      miss: [kill $(pgrep -f 'vite dev'), "kill $(lsof -ti :3000)"]

  - id: system/kill-user
    verdict: ask
    run: pkill|killall -u|-U
    except: ["* *", killall -0]
    class: C4
    reason: *kills
    examples:
      match: [pkill -9 -u dev]
      miss: [pkill -u dev vite]

  - id: system/crontab
    verdict: ask
    run: [crontab -r, fcrontab -r, incrontab -r]
    class: C4
    reason: This deletes all of the account's scheduled jobs, with no copy kept.
    examples:
      match: [crontab -r]
      miss: [crontab -l]

  - id: system/network
    verdict: ask
    run:
      - iptables|ip6tables|iptables-nft|iptables-legacy|ebtables -F|-X|-P|-A|-I|-D|-R
      - iptables-restore|ip6tables-restore
      - nft flush|delete|destroy|add|insert
      - nft ** "flush *"
      - nft -f
      - ufw disable|reset|enable|default|allow|deny|delete
      - firewall-cmd --panic-on|--add-*|--remove-*|--set-default-zone
      - pfctl -d|-F|-f
      - socketfilterfw --setglobalstate
      - ip link set ** down
      - ip link|address|route delete|del|flush
      - ip route add|replace|change default
      - ifconfig ** down
      - ifdown
      - route delete|del|flush
      - nmcli networking|radio ** off
      - nmcli connection|con|c delete|down
      - networksetup -setdnsservers|-setwebproxy|-setsecurewebproxy|-setairportpower|-setnetworkserviceenabled
      - netsh advfirewall set|reset
      - netsh winsock|int|interface ** reset|disable|disabled|admin=disable*
      - disable-netadapter
      - ipconfig /release
      - dhclient -r
      - ipset flush|destroy
      - ipfw ** flush|delete
      - ipvsadm -C|--clear
      - conntrack -F
      - tc qdisc add|del|replace|change
      - brctl delbr|delif
      - rfkill block
      - wg-quick|networkctl down
      - tailscale down|logout
      - nmcli device|dev|d disconnect|delete|down
      - netplan apply
      - firewall-cmd --reset-to-defaults
      - ip rule|netns delete|del|flush
      - iw ** del
    except: [*only-help, ufw --dry-run, nft -c|--check]
    class: C4
    reason: This changes the firewall or the network, which can expose the machine or cut it off.
    examples:
      match: [sudo iptables -F, ufw disable, ip link set eth0 down]
      miss: [iptables -L -n, ufw status, ip addr]

  - id: system/safeguards
    verdict: ask
    run:
      - setenforce 0|Permissive|permissive
      - aa-disable|aa-teardown|aa-complain|update-ca-certificates|update-ca-trust
      - auditctl -D|-e
      - csrutil disable|clear
      - spctl --master-disable|--global-disable
      - fdesetup disable
      - tccutil reset
      - nvram -c|-d
      - nvram ** *=*
      - security add-trusted-cert
      - sysctl --write
      - sysctl ** *=*
      - date --set
      - timedatectl set-time
      - apparmor_parser -R|--remove
      - semanage permissive -a
      - semodule -r|-d
      - spctl --disable
      - profiles remove|-R|-D
      - manage-bde -off
      - disable-bitlocker
      - fail2ban-client stop
      - ssh-add -D
      - security delete-certificate
      - trust anchor
      - easyrsa ** init-pki
      - acme.sh --revoke|--remove
      - certbot revoke|delete|unregister
    except: *only-help
    class: C4
    reason: This changes the machine's security or kernel settings.
    examples:
      match: [sudo setenforce 0, sudo spctl --master-disable]
      miss: [getenforce, sysctl -n hw.ncpu]

  - id: system/traces
    verdict: ask
    run: [history -c, journalctl --vacuum-size|--vacuum-time|--vacuum-files, log erase, dmesg -C|-c|--clear, wevtutil cl]
    write: ["~/.{bash_history,zsh_history}"]
    unless: { run: [chmod, chown] }
    class: C4
    reason: This erases the record of what happened on this machine.
    examples:
      match: [history -c, rm ~/.bash_history, journalctl --vacuum-time=1s]
      miss: [history, journalctl -u shop]

  - id: system/bulk-delete
    verdict: ask
    run:
      - fdupes|jdupes -d|--delete
      - rdfind -deleteduplicates true
      - fclones remove
      - bleachbit -c|--clean|-s|--shred|-w|--wipe-free-space
      - tmpwatch|tmpreaper|sfill|sdelete|sswap|trash-rm|clear-recyclebin
      - systemd-tmpfiles --remove|--purge
      - gio trash --empty
      - unison -force
      - stow --adopt
      - chezmoi destroy|purge
      - chezmoi apply|update --force
      - czkawka_cli ** -D|--delete-method|--delete-files
      - rmlint.sh -d
      - kondo -a|--all
      - beet rm|remove -d|--delete
      - imapsync --delete|--delete1|--delete2
      - vdirsyncer sync --force-delete
      - postsuper -d
      - exim|exim4 -Mrm
      - doveadm expunge|purge
      - lftp -e|-c=*mirror*{--delete,-e,--Remove-source}*
      - ipcrm -a|--all
      - npkill -D|--delete-all
      - rclone dedupe
      - restic|rustic key remove
      - borg recreate
      - ipfs repo gc
      - mlflow gc
      - robocopy * *:*|..*|/* ** /MIR|/mir|/PURGE|/purge|/MOVE|/move
    except: [*only-help, "* --dry-run|--test|--preview", tmpwatch|tmpreaper -t]
    class: C4
    reason: This removes files or messages in bulk, and the command doesn't show which.
    examples:
      match: [fdupes -rdN ~/Pictures, postsuper -d ALL]
      miss: [fdupes -r ~/Pictures, postqueue -p]

  - id: system/remove-all-packages
    verdict: ask
    run: [apt|apt-get|dnf|yum|brew remove|purge|uninstall, pacman -R, dpkg -r|-P|--remove|--purge]
    when: { from: [brew list|ls|leaves, dpkg -l|--list|--get-selections, dpkg-query, rpm -q, pacman -Q, apt list] }
    unless: { from: [grep|egrep|rg, pacman -d] }
    class: C7
    reason: This removes every installed package.
    examples:
      match: [brew uninstall --force $(brew list)]
      miss: [brew uninstall cowsay, pacman -Rns $(pacman -Qdtq)]

  - id: system/remove-packages
    verdict: ask
    run:
      - apt|apt-get|aptitude|dnf|yum|zypper|apk remove|purge|autoremove|erase|del ** systemd|libc6|glibc|coreutils|bash|sudo|apt|dpkg|dnf|python3|openssh-server|linux-image*|kernel*|grub*
      - apt|apt-get --allow-remove-essential
      - dpkg --force-remove-essential|--force-all
      - rpm -e --nodeps
      - pacman -R -c|-d
      - dpkg -r|-P|--remove|--purge ** systemd|libc6|coreutils|bash|sudo|apt|python3|openssh-server|linux-image*
      - apt|apt-get|aptitude purge ** postgresql*|mysql-server*|mariadb-server*|mongodb*|docker*
      - emerge -C|--unmerge
      - nix-collect-garbage -d|--delete-old|--delete-older-than
      - nix-env --delete-generations
      - nix profile wipe-history
      - nix store delete --ignore-liveness
      - guix gc -d|--delete-generations
      - ostree admin undeploy
      - rpm-ostree reset
      - update-initramfs -d
      - kernel-install remove
      - zypper|opkg rm|remove ** systemd|glibc|libc|busybox|coreutils
      - xbps-remove ** glibc|musl|base-system|coreutils
      - rustup self uninstall
      - mise implode
      - flatpak uninstall|remove --all
      - dnf|yum history undo|rollback
    except: [apt|apt-get|aptitude|apk --dry-run|--simulate|-s, dpkg --dry-run|--simulate, zypper --dry-run, rpm --test]
    class: C7
    reason: This removes a package that the system needs.
    examples:
      match: [sudo apt-get purge -y systemd]
      miss: [sudo apt-get remove cowsay]
