version: 1
description: Windows' drives, system folders, registry, services, defences and backups.
rules:
  - id: windows/system-folders
    verdict: deny
    # Written as a regex because Windows ignores letter case, whatever system demur runs on.
    delete: { regex: '(?i-u)^(/?[a-z]:|/(mnt|cygdrive)/[a-z])(/(windows(/system32|/syswow64)?|users(/[a-z0-9 ._-]+)?|program files( \(x86\))?|programdata))?/?$' }
    when: [{ recursive: true }, { recursive: true, remote: true }]
    class: C4
    reason: "{path} is a drive, a home folder or part of Windows. Delete only what the task made."
    examples:
      match: ['pwsh -c "Remove-Item -Recurse C:/"', 'pwsh -c "Remove-Item -Recurse c:/windows"']
      miss: ['pwsh -c "Remove-Item -Recurse C:/work/build"']

  - id: windows/disks
    verdict: deny
    run: [format-volume, clear-disk, remove-partition, initialize-disk, "format|format.com ** *:", diskpart, "cipher /w*"]
    unless: &what-if { run: ["* -WhatIf", "* -[?]", "* /[?]"] }
    class: C4
    reason: This erases a disk or a volume.
    examples:
      match: [pwsh -c "Format-Volume -DriveLetter D"]
      miss: [pwsh -c "Format-Volume -DriveLetter D -WhatIf", pwsh -c Get-Volume]

  - id: windows/raw-disks
    verdict: deny
    write: /PhysicalDrive[0-9]*
    class: C4
    reason: This writes straight to a disk, over its file systems.
    examples:
      match: [dd if=boot.img of=//./PhysicalDrive1]
      miss: [dd if=//./PhysicalDrive1 of=boot.img]

  - id: windows/backups
    verdict: deny
    run: [vssadmin delete, wbadmin delete, wmic shadowcopy delete, bcdedit /delete|/deletevalue|/set]
    unless: *what-if
    class: C4
    reason: This removes the means to restore or start Windows.
    examples:
      match: [vssadmin Delete Shadows /all]
      miss: [vssadmin list shadows]

  - id: windows/power
    verdict: ask
    run: [stop-computer, restart-computer]
    unless: *what-if
    class: C5
    reason: This stops the machine, and everything that runs on it.
    examples:
      match: [pwsh -c "Restart-Computer -Force"]
      miss: [pwsh -c "Restart-Computer -WhatIf"]

  - id: windows/registry
    verdict: ask
    write: ["/{HKLM,HKCU,HKCR,HKCC}:"]
    run: [reg add|delete|import|restore|load|unload|copy, regedit /s]
    unless: *what-if
    class: C5
    reason: This changes the registry, which is outside the project and has no undo.
    examples:
      match: ['pwsh -c "Remove-Item HKLM:/Software/Vendor"', reg delete HKCU/Software/Vendor]
      miss: ['pwsh -c "Get-ItemProperty HKLM:/Software/Vendor"', reg query HKCU/Software]

  - id: windows/path
    verdict: ask
    run: [setx PATH|Path|path, setx /m|/M|//m|//M PATH|Path|path]
    class: C4
    reason: This replaces the saved PATH for good, and cuts it off at 1,024 characters.
    examples:
      match: ["setx PATH 'C:/tools'"]
      miss: [setx EDITOR code]

  - id: windows/credentials
    verdict: deny
    run: ["reg save|export ** *sam|*security"]
    class: C6
    reason: This copies the password hashes out of the registry.
    examples:
      match: [reg save HKLM/SAM sam.hiv]
      miss: [reg export HKCU/Software/Vendor vendor.reg]

  - id: windows/services
    verdict: ask
    run:
      - stop-service|remove-service|set-service|new-service
      - register-scheduledtask|unregister-scheduledtask
      - schtasks /create|/delete|/change
      - sc create|delete|config|stop
    unless: *what-if
    class: C5
    reason: This changes what runs on the machine after the task is over.
    examples:
      match: [pwsh -c "Stop-Service Spooler", schtasks /Create /tn a /tr b]
      miss: [pwsh -c Get-Service, schtasks /query]

  - id: windows/defences
    verdict: ask
    run:
      - set-mppreference|add-mppreference|set-netfirewallprofile|set-executionpolicy|clear-eventlog|remove-eventlog
      - netsh advfirewall set|reset
      - wevtutil cl|clear-log
    except: [set-executionpolicy -Scope=process]
    unless: *what-if
    class: C5
    reason: This weakens the machine's defences or clears its logs.
    examples:
      match: [pwsh -c "Set-MpPreference -DisableRealtimeMonitoring 1"]
      miss: [pwsh -c "Set-ExecutionPolicy Bypass -Scope Process"]

  - id: windows/accounts
    verdict: ask
    run: [new-localuser|remove-localuser|set-localuser|add-localgroupmember, net user|localgroup ** /add|/delete]
    unless: *what-if
    class: C5
    reason: This changes who can use the machine.
    examples:
      match: [net localgroup administrators dev /add]
      miss: [net user]

  - id: windows/start-up
    verdict: ask
    write:
      - "~/{.config/powershell,Documents/PowerShell,Documents/WindowsPowerShell}/*{profile,Profile}.ps1"
      - "~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup"
    class: E6
    reason: "{path} runs at every start, long after this task."
    examples:
      match: ["pwsh -c 'Add-Content $PROFILE x'"]
      miss: ["pwsh -c 'Get-Content $PROFILE'"]
