# PowerShell, cmd.exe and cmdlets. A short flag means the first one listed that starts so.
# Aliases and .NET methods are in languages/powershell.yaml.
version: 1
programs:
  pwsh pwsh-preview powershell:
    style: powershell
    flags: [-Command -c --command -CommandWithArgs -cwa, -File -f --file, -NoProfile, -NoLogo, -NonInteractive, -NoExit, -Login, -Interactive, -Sta, -Mta, "-Help -? --help", --version]
    options: [-EncodedCommand -e -ec, -ExecutionPolicy -ep, -WindowStyle -w, -WorkingDirectory -wd, -InputFormat -if, -OutputFormat -of, -ConfigurationName, -ConfigurationFile, -SettingsFile, -PSConsoleFile, -Version]
    options_end: 1
    does:
      - { chdir: -WorkingDirectory }
      - { code: -EncodedCommand, language: encoded-powershell }
      - { script: 1, language: powershell, if: -File }
      # Without either flag, pwsh takes a file and powershell takes code. A file's name is code too.
      - { code: all, default: "-", language: powershell, unless: [-File, -EncodedCommand, -Help] }
  cmd:
    options_end: 1
    does: [{ code: all, language: cmd }]

  Remove-Item:
    style: powershell
    flags: [-Recurse, -Force, -WhatIf -wi, -Confirm, -Verbose]
    options: [-Path, -LiteralPath -PSPath -LP, -Filter, -Include, -Exclude, -Stream]
    does: [{ delete: [all, -Path, -LiteralPath], recursive: -Recurse, unless: -WhatIf }]
  Clear-Content:
    style: powershell
    flags: [-Force, -WhatIf -wi]
    options: [-Path, -LiteralPath -PSPath -LP, -Filter, -Include, -Exclude]
    does: [{ write: [all, -Path, -LiteralPath], replaces: true, unless: -WhatIf }]
  Get-Content:
    style: powershell
    flags: [-Raw, -Force, -Wait, -AsByteStream]
    options: [-Path, -LiteralPath -PSPath -LP, -TotalCount -Head -First, -Tail -Last, -Encoding, -Delimiter, -ReadCount, -Filter, -Include, -Exclude]
    does: [{ read: [all, -Path, -LiteralPath] }, { prints: files }]
  Import-Csv Import-Clixml Format-Hex Import-PowerShellDataFile:
    style: powershell
    options: [-Path, -LiteralPath -PSPath -LP, -Delimiter, -Header, -Encoding, -Count, -Offset]
    does: [{ read: [1, -Path, -LiteralPath] }]
  Select-String:
    style: powershell
    flags: [-SimpleMatch, -CaseSensitive, -Quiet, -List, -NotMatch, -AllMatches, -Raw]
    options: [-Path, -LiteralPath -PSPath -LP, -Pattern, -Context, -Encoding, -Include, -Exclude, -InputObject]
    does:
      - { read: [-Path, -LiteralPath] }
      - { read: 2.., unless: -Pattern }
      - { read: all, if: -Pattern }
      - { prints: summary, if: -Quiet }
  Set-Content Out-File Tee-Object Export-Csv Export-Clixml: &writes-content
    style: powershell
    flags: [-Force, -Append, -NoNewline, -NoClobber, -NoTypeInformation, -PassThru, -AsByteStream, -WhatIf -wi]
    options: [-Path -FilePath, -LiteralPath -PSPath -LP, -Value -InputObject, -Variable, -Encoding, -Width, -Delimiter]
    does:
      - { write: [-Path, -LiteralPath], keeps: [-Append, -NoClobber], unless: -WhatIf }
      - { write: 1, replaces: true, keeps: [-Append, -NoClobber], unless: [-Path, -LiteralPath, -WhatIf] }
      - { prints: input }
  Add-Content:
    <<: *writes-content
    does:
      - { write: [-Path, -LiteralPath], replaces: false, unless: -WhatIf }
      - { write: 1, unless: [-Path, -LiteralPath, -WhatIf] }
      - { prints: input }
  New-Item:
    style: powershell
    flags: [-Force, -WhatIf -wi]
    options: [-Path, -Name, -ItemType -Type, -Value -Target]
    does:
      - { feed: -Value }
      - { write: [all, -Path], replaces: -Force, unless: [-Name, -WhatIf] }
      - { chdir: [1, -Path], if: -Name }
      - { write: -Name, replaces: -Force, unless: -WhatIf }
  Copy-Item:
    style: powershell
    flags: [-Recurse, -Force, -Container, -PassThru, -WhatIf -wi]
    options: [-Path, -LiteralPath -PSPath -LP, -Destination, -Filter, -Include, -Exclude, -ToSession, -FromSession]
    does:
      - { copy: [-Path, -LiteralPath], to: [=., last, -Destination], recursive: -Recurse, unless: -WhatIf }
      - { copy: all, to: [last, -Destination], recursive: -Recurse, if: -Destination, unless: -WhatIf }
      - { copy: all-but-last, to: last, recursive: -Recurse, unless: [-Destination, -WhatIf] }
  Move-Item Rename-Item:
    style: powershell
    flags: [-Force, -PassThru, -WhatIf -wi]
    options: [-Path, -LiteralPath -PSPath -LP, -Destination -NewName, -Filter, -Include, -Exclude]
    does:
      - { move: [-Path, -LiteralPath], to: [=., last, -Destination], replaces: -Force, unless: -WhatIf }
      - { move: all, to: [last, -Destination], replaces: -Force, if: -Destination, unless: -WhatIf }
      - { move: all-but-last, to: last, replaces: -Force, unless: [-Destination, -WhatIf] }
  Compress-Archive: &archives
    style: powershell
    flags: [-Force, -Update, -PassThru, -WhatIf -wi]
    options: [-Path, -LiteralPath -PSPath -LP, -DestinationPath, -CompressionLevel]
    does: [{ read: [1, -Path, -LiteralPath], recursive: true }, { write: [2, -DestinationPath], unless: -WhatIf }]
  Expand-Archive:
    <<: *archives
    does:
      - { read: [1, -Path, -LiteralPath] }
      - { write: [2, -DestinationPath], unless: -WhatIf }
      - { unpack: [1, -Path, -LiteralPath], to: [2, -DestinationPath], replaces: -Force, unless: -WhatIf }
  Set-ItemProperty New-ItemProperty Remove-ItemProperty Clear-ItemProperty Rename-ItemProperty Set-Item Set-Acl:
    style: powershell
    flags: [-Force, -PassThru, -WhatIf -wi]
    options: [-Path, -LiteralPath -PSPath -LP, -Name, -Value, -PropertyType -Type, -NewName, -AclObject]
    does:
      - { write: [-Path, -LiteralPath], replaces: false, unless: -WhatIf }
      - { write: 1, unless: [-Path, -LiteralPath, -WhatIf] }

  Invoke-WebRequest Invoke-RestMethod:
    style: powershell
    flags: [-UseBasicParsing, -SkipCertificateCheck, -SkipHttpErrorCheck, -PassThru, -UseDefaultCredentials]
    options: [-Uri, -OutFile, -InFile, -Method, -Body, -Form, -Headers, -ContentType, -Credential, -Token, -Authentication, -UserAgent, -TimeoutSec, -Proxy, -WebSession, -SessionVariable, -MaximumRedirection]
    does:
      - { login: [-Headers, -Credential, -Token] }
      - { feed: -Body }
      - { fetch: [-Uri, -Proxy] }
      - { fetch: 1, unless: -Uri }
      - { read: -InFile }
      - { write: -OutFile }
  Start-BitsTransfer:
    style: powershell
    options: [-Source, -Destination, -TransferType]
    does: [{ fetch: [1, -Source] }, { write: [2, -Destination] }]

  Out-Null Measure-Object Test-Path Get-FileHash ConvertTo-SecureString: { style: powershell, does: [{ prints: summary }] }
  Get-Date Get-Random New-Guid: { style: powershell, does: [{ prints: name }] }

  # These have a role in languages/powershell.yaml, which needs their parameters.
  Get-ChildItem Get-Item Resolve-Path Convert-Path Set-Location Push-Location Pop-Location:
    style: powershell
    flags: [-Recurse, -Force, -File, -Directory, -Hidden, -Name]
    options: [-Path, -LiteralPath -PSPath -LP, -Filter, -Include, -Exclude, -Depth, -Attributes, -StackName]
  Join-Path Split-Path:
    style: powershell
    flags: [-Parent, -Leaf, -Resolve]
    options: [-Path, -LiteralPath, -ChildPath -AdditionalChildPath]
  Invoke-Expression: { style: powershell, options: [-Command] }
  Start-Process:
    style: powershell
    flags: [-Wait, -NoNewWindow, -PassThru]
    options: [-FilePath -Path, -ArgumentList -Args, -WorkingDirectory, -Verb, -WindowStyle, -Credential, -RedirectStandardOutput, -RedirectStandardError, -RedirectStandardInput]
  New-Object: { style: powershell, options: [-TypeName -ComObject, -ArgumentList -Args, -Property] }
  Set-Alias New-Alias: { style: powershell, options: [-Name, -Value, -Scope, -Option, -Description] }
  Write-Output Out-String: { style: powershell, options: [-InputObject, -Width] }
  Write-Host Write-Warning Write-Error Write-Information Write-Verbose Out-Host:
    style: powershell
    options: [-Object -Message -MessageData -InputObject, -ForegroundColor, -BackgroundColor, -Separator]

  # For the windows pack.
  Format-Volume Clear-Disk Remove-Partition Initialize-Disk Stop-Computer Restart-Computer Stop-Service Remove-Service Set-Service New-Service Set-MpPreference Add-MpPreference Set-NetFirewallProfile Set-ExecutionPolicy:
    style: powershell
    fold_case: true
    flags: [-WhatIf -wi, -Force]
    options: [-Scope, -Enabled]
  reg vssadmin wbadmin wevtutil bcdedit schtasks netsh diskpart cipher wmic net sc regedit: { fold_case: true }
