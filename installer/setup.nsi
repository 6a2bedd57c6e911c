; The installer and the uninstaller. package.sh defines VERSION, FILES (the folder to pack), KILOBYTES (its size
; once installed) and SETUP (the output).
;
;   Setup.exe [/S] [/AllUsers | /CurrentUser] [/D=FOLDER]
;
; Both ask for no elevation. For all users, they start themselves again with /Elevated to deal with the files, and that
; copy never touches HKCU, which would be the administrator's.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define SAVER "DesktopCrash.scr"
; The shell starts any .scr with /S, whatever a shortcut says, so the Start menu opens the settings through a copy.
!define SETTINGS "DesktopCrashSettings.exe"
!define SMASH "DesktopCrashSmash.exe"
!define PROMPT "desktop-crash-prompt.cmd"
; Apart from the settings. The saver reads the machine's "Folder" when it runs from System32.
!define SETUP_KEY "Software\DesktopCrash.Setup"
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\DesktopCrash"
!define MENU "$SMPROGRAMS\Desktop Crash"

Name "Desktop Crash"
OutFile "${SETUP}"
BrandingText "Desktop Crash ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Desktop Crash"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Desktop Crash Setup"
VIAddVersionKey /LANG=0 LegalCopyright "© The Desktop Crash authors. MIT License."

Var AllUsers     ; 1 or 0
Var Elevated     ; 1 or 0
Var GivenFolder  ; by /D
Var User         ; a security identifier, which names a key of HKEY_USERS
Var SessionUser  ; the one at the screen
Var Uninstaller  ; its path
Var AllUsersButton
Var WhenItStarts ; a sentence for the last page

!define MUI_ICON "..\res\icon.ico"
!define MUI_UNICON "..\res\icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "side.bmp"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TEXT "$(Finished)$\n$\n$WhenItStarts"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_FINISHPAGE_RUN "$INSTDIR\${SETTINGS}"
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenSettings)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Removing)"
!insertmacro MUI_PAGE_WELCOME
Page custom ShowScope LeaveScope
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!include strings.nsh
!include choice.nsh
!include files.nsh
!include users.nsh

; Sets VARIABLE to VALUE if the command line has FLAG.
!macro OnFlag FLAG VARIABLE VALUE
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 "${FLAG}" $1
    ${IfNot} ${Errors}
        StrCpy ${VARIABLE} ${VALUE}
    ${EndIf}
!macroend

!macro Fail MESSAGE
    MessageBox MB_OK|MB_ICONSTOP "${MESSAGE}" /SD IDOK
    SetErrorLevel 2
    Abort
!macroend

Function .onInit
    StrCpy $GivenFolder $INSTDIR
    ReadRegStr $0 HKLM "${SETUP_KEY}" Folder
    ReadRegStr $1 HKCU "${SETUP_KEY}" Folder
    StrCpy $AllUsers 0
    ${If} $0 != ""
    ${AndIf} $1 == ""
        StrCpy $AllUsers 1
    ${EndIf}
    !insertmacro OnFlag /AllUsers $AllUsers 1
    !insertmacro OnFlag /CurrentUser $AllUsers 0
    !insertmacro OnFlag /Elevated $Elevated 1
FunctionEnd

Function ShowScope
    !insertmacro MUI_HEADER_TEXT "$(ScopeTitle)" "$(ScopeSubtitle)"
    nsDialogs::Create 1018
    Pop $0
    ${NSD_CreateRadioButton} 0 10u 100% 12u "$(JustMe)"
    Pop $1
    ${NSD_CreateRadioButton} 0 56u 100% 12u "$(Everyone)"
    Pop $AllUsersButton
    ${NSD_CreateLabel} 11u 24u -11u 22u "$(JustMeNote)"
    Pop $0
    ${NSD_CreateLabel} 11u 70u -11u 33u "$(EveryoneNote)"
    Pop $0
    ${If} $AllUsers == 1
        StrCpy $1 $AllUsersButton
    ${EndIf}
    ${NSD_Check} $1
    nsDialogs::Show
FunctionEnd

Function LeaveScope
    ${NSD_GetState} $AllUsersButton $AllUsers
FunctionEnd

; The folder given by /D, else that of the copy already installed, else the usual one.
Function PickFolder
    ${If} $AllUsers == 1
        ReadRegStr $INSTDIR HKLM "${SETUP_KEY}" Folder
        StrCpy $0 "$PROGRAMFILES64\DesktopCrash"
    ${Else}
        ReadRegStr $INSTDIR HKCU "${SETUP_KEY}" Folder
        StrCpy $0 "$LOCALAPPDATA\Programs\DesktopCrash"
    ${EndIf}
    ${If} $GivenFolder != ""
        StrCpy $INSTDIR $GivenFolder
    ${ElseIf} $INSTDIR == ""
        StrCpy $INSTDIR $0
    ${EndIf}
FunctionEnd

Section
    ${If} $Elevated == 1
        SetShellVarContext all
        Call PutFiles
        Return
    ${EndIf}
    Call PickFolder
    ${If} $AllUsers == 1
        ClearErrors
        ExecShellWait runas "$EXEPATH" "/S /AllUsers /Elevated /D=$INSTDIR"
        ReadRegStr $0 HKLM "${APPS_KEY}" DisplayVersion
        ${If} ${Errors}
        ${OrIf} $0 != "${VERSION}"
            !insertmacro Fail "$(NotInstalled)"
        ${EndIf}
        Push "$SYSDIR\${SAVER}"
    ${Else}
        Call PutFiles
        Push "$INSTDIR\${SAVER}"
    ${EndIf}
    Call ChooseSaver
    Call EnsureTimeOut
SectionEnd

Function un.onInit
    ReadRegStr $0 HKLM "${SETUP_KEY}" Folder
    !insertmacro LongPath $0
    !insertmacro LongPath $INSTDIR
    StrCpy $AllUsers 0
    ${If} $0 == $INSTDIR
        StrCpy $AllUsers 1
    ${EndIf}
    !insertmacro OnFlag /Elevated $Elevated 1
FunctionEnd

Section Uninstall
    SetOutPath $TEMP ; the elevated copy would start in $INSTDIR, and could not remove it
    ${If} $AllUsers == 1
    ${AndIf} $Elevated != 1
        ExecShellWait runas "$EXEPATH" "/S /Elevated _?=$INSTDIR"
        ReadRegStr $0 HKLM "${SETUP_KEY}" Folder
        ${If} $0 != ""
            !insertmacro Fail "$(NotRemoved)"
        ${EndIf}
        Return
    ${EndIf}
    Call un.RemoveForUsers
    Call un.RemoveFiles
SectionEnd
