// Shared with the resource compiler, hence the macros.
#pragma once

#define IDI_SAVER 100
#define IDD_ENGLISH 2003
#define IDD_JAPANESE 2004

#define IDC_PREVIEW 1000
#define IDC_TABS 1001
#define IDC_FOOTER 1002
#define IDC_USE 1003
#define IDC_DEFAULTS 1004
#define IDC_TRY 1005
#define IDC_REST 1018
#define IDC_MANUAL 1020
#define IDC_START 1021
#define IDC_VERSION 1022
#define IDC_PASSWORD_NOTE 1023
// Any number of controls may have these three.
#define IDC_HEADING 1006
#define IDC_NOTE 1007
#define IDC_LABEL 1008

#define IDC_SIZE_SLIDER 1010
#define IDC_SIZE_RANDOM 1011
#define IDC_SIZE_COUNT 1012
#define IDC_SHAPE 1013
#define IDC_SPEED 1015
#define IDC_CAMERA 1016
#define IDC_HOLD 1017

// A page is the controls from its marker to the next, in the order of the layout. Each has a hundred ids.
#define IDC_SHOW_PAGE 1100
#define IDC_PATTERNS 1101
#define IDC_ALL 1102
#define IDC_NONE 1103
#define IDC_SCRIPT_NOTE 1104
#define IDC_SCRIPT_FOLDER 1105
#define IDC_PRESET_NOTE 1106
// One button for each row of the table of presets. Those that are left over are removed.
#define IDC_PRESET_1 1110
#define IDC_PRESET_2 1111
#define IDC_PRESET_3 1112

#define IDC_LOOK_PAGE 1200
#define IDC_STAGES 1201
#define IDC_MATERIALS 1203
#define IDC_STONE 1204
#define IDC_ENDINGS 1205

#define IDC_PICTURES_PAGE 1300
#define IDC_SOURCE 1301
#define IDC_FOLDERS 1303
#define IDC_ADD_FOLDER 1304
#define IDC_FOLDER_COUNT 1305
#define IDC_SUBFOLDERS 1306
#define IDC_WHEN_LOCKED 1307
#define IDC_REMOVE_FOLDER 1308
#define IDC_EXCLUDED 1309
#define IDC_ADD_EXCLUDED 1310
#define IDC_REMOVE_EXCLUDED 1311
#define IDC_EXCLUDED_NAME 1312
#define IDC_ADD_EXCLUDED_NAME 1313
#define IDC_EXCLUDED_NOTE 1314

#define IDC_SLIDESHOW_PAGE 1400
#define IDC_ORDER 1401
#define IDC_FAVOUR 1402
#define IDC_MIN_RATING 1403
#define IDC_FIT 1404
#define IDC_CAPTION_DATE 1405
#define IDC_CAPTION_TITLE 1406
#define IDC_CAPTION_FOLDER 1407
#define IDC_CAPTION_NAME 1408
#define IDC_ARROW_KEYS 1409

#define IDC_STRUCTURES_PAGE 1500
#define IDC_STRUCTURES 1501
#define IDC_TEXT 1502
#define IDC_CLOCK 1503

#define IDC_SCREENS_PAGE 1600
#define IDC_MONITORS 1601
#define IDC_QUALITY 1602
#define IDC_NIGHT_HOURS 1603
#define IDC_BLACK_AFTER 1604

#define IDC_ADVANCED_PAGE 1700
#define IDC_FPS 1701
#define IDC_RENDERER 1702
#define IDC_FLOOR 1703
#define IDC_SEED 1704
