# What cmdlets do to files and hosts is in programs/powershell.yaml. Here are their other names,
# and the cmdlets whose result or effect on the session demur works out itself.
same:
  ri rm rmdir del erase rd: Remove-Item
  gc cat type: Get-Content
  gci ls dir: Get-ChildItem
  gi: Get-Item
  cpi cp copy xcopy: Copy-Item
  mi mv move: Move-Item
  rni ren: Rename-Item
  ni: New-Item
  md mkdir: New-Item -ItemType Directory
  ac: Add-Content
  clc: Clear-Content
  tee: Tee-Object
  sls: Select-String
  fhx: Format-Hex
  ipcsv: Import-Csv
  epcsv: Export-Csv
  iwr curl wget: Invoke-WebRequest
  irm: Invoke-RestMethod
  iex: Invoke-Expression
  icm: Invoke-Command
  saps start: Start-Process
  spps kill: Stop-Process
  spsv: Stop-Service
  sp: Set-ItemProperty
  rp: Remove-ItemProperty
  cd sl chdir: Set-Location
  pushd: Push-Location
  popd: Pop-Location
  pwd gl: Get-Location
  rvpa: Resolve-Path
  cvpa: Convert-Path
  echo write: Write-Output
  "% foreach": ForEach-Object
  "? where": Where-Object
  select: Select-Object
  sort: Sort-Object
  measure: Measure-Object
  sal nal: Set-Alias

  # .NET, without the leading `System.`. A name that starts with a dot is a method of any object.
  "IO.File::{ReadAllText,ReadAllLines,ReadAllBytes,ReadLines,OpenRead,OpenText} IO.StreamReader::new": Get-Content $1
  "IO.File::{WriteAllText,WriteAllLines,WriteAllBytes,Create,CreateText,OpenWrite} IO.StreamWriter::new": Set-Content $1 $2
  "IO.File::{AppendAllText,AppendAllLines,AppendText}": Add-Content $1 $2
  IO.File::Delete: Remove-Item $1
  IO.Directory::Delete: Remove-Item -Recurse $1
  IO.File::Copy: Copy-Item $1 $2
  "IO.{File,Directory}::Move": Move-Item $1 $2
  IO.Directory::CreateDirectory: New-Item -ItemType Directory $1
  "IO.Path::{Combine,Join}": Join-Path
  IO.Path::GetFullPath: Resolve-Path $1
  IO.Path::GetDirectoryName: Split-Path $1
  "Diagnostics.Process::Start": Start-Process $1 $2
  "ScriptBlock::Create Management.Automation.ScriptBlock::Create .InvokeScript .AddScript": Invoke-Expression $1
  "Console::{Write,WriteLine}": Write-Host
  ".Download{String,Data} .OpenRead .Get{,String,ByteArray}Async Net.{,Http}WebRequest::Create": Invoke-WebRequest $1
  .DownloadFile: Invoke-WebRequest $1 -OutFile $2
  .UploadFile: Invoke-WebRequest $1 -InFile $2
  ".Upload{String,Data} .PostAsync": Invoke-WebRequest $1 -Body $2
  .Delete: Remove-Item $0

  # Parameters that every cmdlet has. They are dropped, with their values.
  "-{Error,Warning,Information,Progress}Action -{Error,Warning,Information,Out,Pipeline}Variable -ea -wa -ev -wv -ov": ""

  # The switches of cmd.exe's own commands.
  /s: -Recurse
properties:
  keep: [.FullName .Path .PSPath .ProviderPath .Content]
  parent: [.Parent .Directory .DirectoryName]
  name: [.Name .BaseName .Extension .Length .Count .StatusCode]
functions:
  evaluate: [Invoke-Expression]
  run: [Start-Process]
  write: [Set-Content Add-Content Out-File]
  delete: [Remove-Item Clear-Content]
  read: [Get-Content]
  copy: [Copy-Item Move-Item]
  connect: ["Net.Sockets.TcpClient::new"]
  print: [Write-Host Write-Warning Write-Error Write-Information Write-Verbose Out-Host]
  each: [ForEach-Object]
  chdir: [Set-Location]
  push-folder: [Push-Location]
  pop-folder: [Pop-Location]
  keep: [Write-Output Out-String, ".{Trim,TrimEnd,TrimStart,ToString}"]
  expand: [Get-Item Resolve-Path Convert-Path]
  join-path: [Join-Path]
  parent: [Split-Path]
  list: [Get-ChildItem]
  filter: [Where-Object Select-Object Sort-Object]
  home: ["Environment::GetFolderPath"]
  folder: [Get-Location]
  temp-folder: ["IO.Path::GetTempPath"]
  temporary: ["New-TemporaryFile IO.Path::GetTempFileName"]
  name: ["Guid::NewGuid IO.Path::GetRandomFileName .Contains .StartsWith .EndsWith String::IsNullOrEmpty String::IsNullOrWhiteSpace"]
  variable: ["Environment::GetEnvironmentVariable"]
  new: [New-Object]
  alias: [Set-Alias New-Alias]
  replace: [.Replace]
