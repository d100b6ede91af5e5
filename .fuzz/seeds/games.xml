<?xml version='1.0'?>
<opensudoku>
<game data='1000002003000004'/>
</opensudoku>
