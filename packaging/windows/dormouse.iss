; The installer for dist\dormouse, which build.spec makes: iscc /DVersion=1.2.3 packaging\windows\dormouse.iss
; Shortcuts start dormousew.exe, which has no console. dormouse.exe is the same program, for a terminal.

[Setup]
AppId=app.dormouse
AppName=Dormouse
AppVersion={#Version}
SourceDir=..\..
OutputDir=dist
OutputBaseFilename=dormouse-windows-setup
PrivilegesRequired=lowest
DefaultDirName={autopf}\Dormouse
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
UninstallDisplayIcon={app}\dormousew.exe
; An agent's `dormouse mcp` holds our files open, and has no window to be asked through.
CloseApplications=force
RestartApplications=no
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\dormouse\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion
Source: "dist\dormouse\_internal\NOTICES.txt"; DestDir: "{app}"

[Icons]
Name: "{autoprograms}\Dormouse"; Filename: "{app}\dormousew.exe"

[Run]
Filename: "{app}\dormousew.exe"; Description: "Start Dormouse"; Flags: nowait postinstall skipifsilent

[UninstallRun]
Filename: "{app}\dormouse.exe"; Parameters: "quit"; Flags: runhidden; RunOnceId: "Quit"
Filename: "{app}\dormouse.exe"; Parameters: "uninstall --yes"; Flags: runhidden; RunOnceId: "Disconnect"

[Code]
function PrepareToInstall(var NeedsRestart: Boolean): String;
var
  ExitCode: Integer;
begin
  { On a first install there is no such program, and this does nothing. }
  Exec(ExpandConstant('{app}\dormouse.exe'), 'quit', '', SW_HIDE, ewWaitUntilTerminated, ExitCode);
  Result := '';
end;
