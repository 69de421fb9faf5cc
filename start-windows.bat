@echo off
rem Double-click this file to start the site for every device on your network, and to open it in your browser.
py -3 "%~dp0bin\serve" --host 0.0.0.0 --open %*
if %errorlevel% == 9009 echo Install Python 3.11 or newer from python.org, then try again.
rem The window stays open after a failure, so that its reason can be read.
if not %errorlevel% == 0 pause
